package checkin

import (
	"fmt"
	"iter"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// Settings holds settings by their names in the schema. A group of settings, such
// as makeUp, is a map of the same kind.
type Settings = map[string]any

// settingsOf yields the fields of a Program, or of a group in it, that a caller can set.
func settingsOf(group reflect.Value) iter.Seq2[string, reflect.Value] {
	return func(yield func(string, reflect.Value) bool) {
		for field, value := range group.Fields() {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if field.Tag.Get("setting") != "no" && !yield(name, value) {
				return
			}
		}
	}
}

// Settings yields each setting with its name in the schema, always in the same order.
func (p *Program) Settings() iter.Seq2[string, any] {
	return func(yield func(string, any) bool) {
		for name, value := range settingsOf(reflect.ValueOf(p).Elem()) {
			if !yield(name, value.Interface()) {
				return
			}
		}
	}
}

// Set changes the settings that are given, and leaves the others. A value is of its
// setting's type, or a pointer to that. Nil clears a setting that is itself a
// pointer, and changes no other.
func (p *Program) Set(given Settings) error {
	err := set(reflect.ValueOf(p).Elem(), given)
	p.Leaderboards, p.GroupLeaderboards = withoutRepeats(p.Leaderboards), withoutRepeats(p.GroupLeaderboards)
	p.RestDays, p.UserMay = withoutRepeats(p.RestDays), withoutRepeats(p.UserMay)
	return err
}

// Reset gives every setting its default.
func (p *Program) Reset() {
	defaults := maps.Collect(settingsOf(reflect.ValueOf(NewProgram(p.ID))))
	for name, setting := range settingsOf(reflect.ValueOf(p).Elem()) {
		setting.Set(defaults[name])
	}
}

func set(group reflect.Value, given Settings) error {
	for name, setting := range settingsOf(group) {
		entry, found := given[name]
		switch value := reflect.ValueOf(entry); {
		case !found:
		case entry == nil || value.IsZero() && value.Kind() == reflect.Pointer:
			if setting.Kind() == reflect.Pointer {
				setting.SetZero()
			}
		case value.Kind() == reflect.Slice && value.IsNil():
		case value.Kind() == reflect.Map:
			if err := set(setting, entry.(Settings)); err != nil {
				return err
			}
		case value.Type() == setting.Type():
			setting.Set(value)
		case reflect.Indirect(value).Type() == setting.Type():
			setting.Set(value.Elem())
		default:
			return fmt.Errorf("the setting %s cannot hold a %s", name, value.Type())
		}
	}
	return nil
}

func withoutRepeats[T comparable](values []T) []T {
	unique := values[:0:0]
	for _, value := range values {
		if !slices.Contains(unique, value) {
			unique = append(unique, value)
		}
	}
	return unique
}

// ChangedFields returns the schema's names of the fields that differ in next.
func (p *Program) ChangedFields(next *Program) []string {
	names, after := []string{}, maps.Collect(next.Settings())
	for name, before := range p.Settings() {
		if !same(before, after[name]) {
			names = append(names, name)
		}
	}
	if !same(p.Excuses, next.Excuses) {
		names = append(names, "excused")
	}
	return names
}

// Difference is a setting before and after a change.
type Difference struct {
	Before any `json:"before"`
	After  any `json:"after"`
}

// Differences returns the settings that differ in next, by name.
func (p *Program) Differences(next *Program) map[string]Difference {
	differences, after := map[string]Difference{}, maps.Collect(next.Settings())
	for name, before := range p.Settings() {
		if !same(before, after[name]) {
			differences[name] = Difference{before, after[name]}
		}
	}
	return differences
}

// same is reflect.DeepEqual for two settings of one type, except that a nil
// list equals an empty one: JSON and GraphQL each turn one into the other.
func same[T any](a, b T) bool { return sameValue(reflect.ValueOf(a), reflect.ValueOf(b)) }

func sameValue(a, b reflect.Value) bool {
	switch a.Kind() {
	case reflect.Pointer:
		return a.IsNil() == b.IsNil() && (a.IsNil() || sameValue(a.Elem(), b.Elem()))
	case reflect.Slice:
		equal := a.Len() == b.Len()
		for i := 0; equal && i < a.Len(); i++ {
			equal = sameValue(a.Index(i), b.Index(i))
		}
		return equal
	case reflect.Struct:
		equal := true
		for i := 0; equal && i < a.NumField(); i++ {
			equal = sameValue(a.Field(i), b.Field(i))
		}
		return equal
	default:
		return a.Equal(b)
	}
}
