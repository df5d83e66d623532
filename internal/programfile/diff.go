package programfile

import (
	"fmt"
	"slices"

	"daymark/checkin"
)

// Diff returns a line for each value that differs, such as "cycle[2].points: 10 -> 20".
func Diff(before, after *checkin.Program) []string { return diff("", formOf(before), formOf(after)) }

func diff(path string, before, after any) (lines []string) {
	switch was := before.(type) {
	case object:
		if is, ok := after.(object); ok {
			return diffObjects(path, was, is)
		}
	case []any:
		if is, ok := after.([]any); ok && slices.ContainsFunc(slices.Concat(was, is), isObject) {
			for i := range max(len(was), len(is)) {
				lines = append(lines, diff(fmt.Sprintf("%s[%d]", path, i), element(was, i), element(is, i))...)
			}
			return lines
		}
	}
	if was, is := shown(before), shown(after); was != is {
		return []string{path + ": " + was + " -> " + is}
	}
	return nil
}

func diffObjects(path string, before, after object) (lines []string) {
	if path != "" {
		path += "."
	}
	for i, m := range slices.Concat(before, after) {
		if i < len(before) || !slices.ContainsFunc(before, m.sameName) {
			lines = append(lines, diff(path+m.name, before.get(m.name), after.get(m.name))...)
		}
	}
	return lines
}

func (m member) sameName(other member) bool { return m.name == other.name }

func (o object) get(name string) any {
	if i := slices.IndexFunc(o, member{name: name}.sameName); i >= 0 {
		return o[i].value
	}
	return nil
}

func isObject(value any) bool {
	_, ok := value.(object)
	return ok
}

func element(list []any, i int) any {
	if i < len(list) {
		return list[i]
	}
	return nil
}

func shown(value any) string {
	if value == nil {
		return "none"
	}
	text, _ := encode(value, "") // It holds only numbers, text and lists.
	return text
}
