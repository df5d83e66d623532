// Package losses saves and deletes programs for an admin. Unless a call is forced,
// it is refused if it would delete users' data, with a list of what would go.
package losses

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"daymark/checkin"
	"daymark/checkin/fault"
	"daymark/store"
	"daymark/store/events"
)

// finders each list one kind of data that a program would lose under the next rules.
var finders = []func(ctx context.Context, old *store.Program, next *checkin.Program) ([]fault.Loss, error){
	carriedTags,
	cutHistory,
	removedContests,
	strandedBacklog,
}

// Save is store.Save that deletes users' data only if it is forced.
func Save(ctx context.Context, s *store.Store, save store.Save, force bool) (*store.Program, error) {
	if !force {
		save.Guard = Refuse
	}
	return s.Save(ctx, save)
}

// Refuse returns a Conflict if the next rules would delete users' data.
func Refuse(ctx context.Context, old *store.Program, next *checkin.Program) error {
	var all []fault.Loss
	for _, find := range finders {
		some, err := find(ctx, old, next)
		if err != nil {
			return err
		}
		all = append(all, some...)
	}
	return refusal(all)
}

// DeleteProgram is store.DeleteProgram that drops undelivered events only if it is forced.
func DeleteProgram(ctx context.Context, s *store.Store, id string, force bool) (bool, error) {
	if !force {
		if err := refuseDeletion(ctx, s, id); err != nil {
			return false, err
		}
	}
	return s.DeleteProgram(ctx, id)
}

// refuseDeletion leaves a program that is missing or damaged to the store.
func refuseDeletion(ctx context.Context, s *store.Store, id string) error {
	if err := checkin.CheckProgramID("id", id); err != nil {
		return err
	}
	p, err := s.Program(ctx, id)
	if _, unreadable := errors.AsType[*store.UnreadableError](err); unreadable || fault.CodeOf(err) == fault.NotFound {
		return nil
	}
	if err != nil {
		return err
	}
	lost, err := backlog(ctx, p)
	if err != nil {
		return err
	}
	return refusal(lost)
}

func refusal(all []fault.Loss) error {
	if len(all) == 0 {
		return nil
	}
	texts := make([]string, len(all))
	for i, loss := range all {
		texts[i] = loss.Text
	}
	message := "force: is needed, because this would delete " + strings.Join(texts, "; and ")
	return &fault.Error{Code: fault.Conflict, Message: message, Losses: all}
}

func cutHistory(ctx context.Context, old *store.Program, next *checkin.Program) ([]fault.Loss, error) {
	if next.HistoryLength >= old.HistoryLength {
		return nil, nil
	}
	if used, err := old.HasUsers(ctx); err != nil || !used {
		return nil, err
	}
	return []fault.Loss{{Kind: "HISTORY", Text: fmt.Sprintf("each user's history beyond the latest %d events", next.HistoryLength)}}, nil
}

// strandedBacklog is for a program whose users are all erased. It can change its
// partitions, which starts a new feed.
func strandedBacklog(ctx context.Context, old *store.Program, next *checkin.Program) ([]fault.Loss, error) {
	if next.Partitions == old.Partitions {
		return nil, nil
	}
	if used, err := old.HasUsers(ctx); err != nil || used {
		return nil, err
	}
	return backlog(ctx, old)
}

func backlog(ctx context.Context, p *store.Program) ([]fault.Loss, error) {
	if has, err := events.HasBacklog(ctx, p); err != nil || !has {
		return nil, err
	}
	return []fault.Loss{{Kind: "EVENTS", Text: "events that the webhook has yet to deliver"}}, nil
}
