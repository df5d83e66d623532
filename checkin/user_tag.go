package checkin

import (
	"maps"
	"slices"

	"daymark/checkin/fault"
)

// TagID stands for a tag in records and keys. A program never gives one out
// twice, so a tag that is removed and listed again starts with nobody.
type TagID int

// numberTags gives an id to each tag that is new, and forgets those that are gone.
func (p *Program) numberTags() {
	old := p.TagIDs
	p.TagIDs = nil
	if len(p.Tags) > 0 {
		p.TagIDs = make(map[string]TagID, len(p.Tags))
	}
	for _, tag := range p.Tags {
		id, known := old[tag]
		if !known {
			p.LastTagID++
			id = p.LastTagID
		}
		p.TagIDs[tag] = id
	}
}

// TagID returns the id of a tag that a caller names in that argument.
func (p *Program) TagID(argument, tag string) (TagID, error) {
	return p.TagIDs[tag], p.checkTag(argument, tag)
}

func (p *Program) checkTag(argument, tag string) error {
	if !slices.Contains(p.Tags, tag) {
		return fault.Invalid(argument, "%.64q is not one of the tags of program %q", tag, p.ID)
	}
	return nil
}

func (p *Program) idsOf(argument string, tags []string) ([]TagID, error) {
	if err := checkList(argument, tags, MaxTags, p.checkTag); err != nil {
		return nil, err
	}
	ids := make([]TagID, len(tags))
	for i, tag := range tags {
		ids[i] = p.TagIDs[tag]
	}
	return ids, nil
}

// Tags returns the user's tags, in the program's order.
func (u *User) Tags() []string {
	tags := []string{}
	for _, tag := range u.Program.Tags {
		if u.qualifies(&tag) {
			tags = append(tags, tag)
		}
	}
	return tags
}

// qualifies reports whether the user carries the tag that a reward asks for, if it asks for one.
func (u *User) qualifies(tag *string) bool {
	return tag == nil || slices.Contains(u.TagIDs, u.Program.TagIDs[*tag])
}

// retag adds and removes tags.
func (u *User) retag(add, remove []string) error {
	added, err := u.Program.idsOf("addTags", add)
	if err != nil {
		return err
	}
	removed, err := u.Program.idsOf("removeTags", remove)
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(remove, func(tag string) bool { return slices.Contains(add, tag) }); i >= 0 {
		return fault.Invalid("removeTags", "%q is in addTags too", remove[i])
	}
	ids := slices.Concat(u.TagIDs, added)
	slices.Sort(ids)
	ids = without(slices.Compact(ids), func(id TagID) bool { return slices.Contains(removed, id) })
	if !slices.Equal(ids, u.TagIDs) {
		u.TagIDs = ids
		u.touch()
	}
	return nil
}

// dropRemovedTags forgets the tags that the program has ceased to list.
func (u *User) dropRemovedTags() {
	// While the program has every tag that it ever had, there is nothing to look for.
	if len(u.TagIDs) == 0 || len(u.Program.TagIDs) == int(u.Program.LastTagID) {
		return
	}
	listed := slices.Collect(maps.Values(u.Program.TagIDs))
	u.TagIDs = without(u.TagIDs, func(id TagID) bool { return !slices.Contains(listed, id) })
}
