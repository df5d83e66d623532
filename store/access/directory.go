package access

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/singleflight"

	"daymark/checkin/fault"
	"daymark/store"
	"daymark/store/internal/conn"
	"daymark/store/internal/layout"
)

//go:embed swap.lua
var swapSource string

var swapScript = conn.NewScript(swapSource)

// Directory is the keys and people in one store.
type Directory struct {
	store *store.Store
	// known is this server's copy, and changedAt is its own last change, which the copy must follow.
	known     atomic.Pointer[knownKeys]
	changedAt atomic.Pointer[time.Time]
	checks    singleflight.Group
}

// NewDirectory asks Redis nothing until it is used.
func NewDirectory(s *store.Store) *Directory {
	d := &Directory{store: s}
	d.known.Store(&knownKeys{})
	d.changedAt.Store(&time.Time{})
	return d
}

// List returns every key and person, by name.
func (d *Directory) List(ctx context.Context) ([]Access, error) {
	all, _, err := d.readAll(ctx)
	list := make([]Access, len(all))
	for i, one := range all {
		list[i] = one.Access
	}
	return list, err
}

// NewKey is a key as it is shown, once.
type NewKey struct {
	Key    string
	Access Access
}

// CreateKey makes a key under a name that is not in use.
func (d *Directory) CreateKey(ctx context.Context, in Input) (*NewKey, error) {
	in, err := in.checked(checkKeyName)
	if err != nil {
		return nil, err
	}
	created := &NewKey{Key: newKey(), Access: Access{Input: in, CreatedAt: d.now(ctx)}}
	err = d.change(ctx, in.Name, func(old *stored) (*stored, error) {
		if old != nil {
			return nil, fault.New(fault.Conflict, "name: there is already a key named %q; revoke it, or choose another name", in.Name)
		}
		return &stored{created.Access, []storedKey{{Digest: digestOf(created.Key)}}}, nil
	})
	if err != nil {
		return nil, err
	}
	return created, nil
}

// CreateFirstKey makes an admin key if the store has never had a key or a person, and
// otherwise returns "". Servers that start together all try one name, so one of them wins.
func (d *Directory) CreateFirstKey(ctx context.Context) (string, error) {
	if version, err := d.field(ctx, layout.AccessVersionField); err != nil || version != "" {
		return "", err
	}
	created, err := d.CreateKey(ctx, Input{Name: "admin", Role: Admin})
	if fault.CodeOf(err) == fault.Conflict {
		return "", nil
	}
	if err != nil {
		return "", err
	}
	return created.Key, nil
}

// SavePerson lets a person sign in, or changes what they may do.
func (d *Directory) SavePerson(ctx context.Context, in Input) (*Access, error) {
	in, err := in.checked(checkAddress)
	if err != nil {
		return nil, err
	}
	var person *stored
	err = d.change(ctx, in.Name, func(old *stored) (*stored, error) {
		if person = old; old == nil {
			person = &stored{Access: Access{Person: true, CreatedAt: d.now(ctx)}}
		}
		person.Input = in
		return person, nil
	})
	if err != nil {
		return nil, err
	}
	return &person.Access, nil
}

// Revoke removes a key, or a person with their sign-ins, and reports whether there was one.
func (d *Directory) Revoke(ctx context.Context, name string) (found bool, err error) {
	if name == layout.AccessVersionField {
		return false, nil
	}
	err = d.change(ctx, canonical(name), func(old *stored) (*stored, error) {
		found = old != nil
		return nil, nil
	})
	return found, err
}

const (
	signInLasts = 12 * time.Hour
	// maxSignIns is how many keys a person holds at once. The oldest makes way.
	maxSignIns = 20
)

// SignIn returns a new key for a person whose email address has been proved.
func (d *Directory) SignIn(ctx context.Context, address string) (string, error) {
	unknown := fault.New(fault.Forbidden, "%.254q has no access here: ask an admin to add this address", address)
	if checkAddress(address) != nil {
		return "", unknown
	}
	key := newKey()
	return key, d.change(ctx, canonical(address), func(person *stored) (*stored, error) {
		if person == nil {
			return nil, unknown
		}
		live := append(slices.DeleteFunc(person.Keys, storedKey.expired), storedKey{digestOf(key), time.Now().Add(signInLasts).UTC()})
		person.Keys = live[max(0, len(live)-maxSignIns):]
		return person, nil
	})
}

// SignOut ends a key that SignIn gave, and leaves any other alone.
func (d *Directory) SignOut(ctx context.Context, key string) error {
	holder, err := d.Find(ctx, key)
	if err != nil || holder == nil || !holder.Person {
		return err
	}
	return d.change(ctx, holder.Name, func(person *stored) (*stored, error) {
		if person != nil {
			person.Keys = slices.DeleteFunc(person.Keys, func(k storedKey) bool { return k.Digest == digestOf(key) })
		}
		return person, nil
	})
}

func (d *Directory) now(ctx context.Context) time.Time {
	return d.store.Now(ctx).Truncate(time.Millisecond).UTC()
}

// change replaces what is under a name, where nil stands for nothing. edit runs
// again if another change comes first.
func (d *Directory) change(ctx context.Context, name string, edit func(*stored) (*stored, error)) error {
	defer func() { d.changedAt.Store(new(time.Now())) }()
	for {
		was, err := d.field(ctx, name)
		if err != nil {
			return err
		}
		old, err := decode(name, was)
		if err != nil {
			return err
		}
		next, err := edit(old)
		if err != nil {
			return err
		}
		if swapped, err := d.swap(ctx, name, was, next); err != nil || swapped {
			return err
		}
	}
}

func (d *Directory) swap(ctx context.Context, name, was string, next *stored) (swapped bool, err error) {
	var text []byte
	if next != nil {
		if text, err = json.Marshal(next); err != nil {
			return false, err
		}
	}
	s := d.store
	args := append([]any{name, was, string(text), layout.AccessVersionField, layout.NewToken()}, s.AuditEntry(ctx, "").Members()...)
	call := swapScript.Call(ctx, []string{s.Keys.AccessKey(), s.Keys.AuditKey(layout.RegistryTag)}, args...)
	err = s.Redis.EvalConfirmed(ctx, swapScript, call)
	return call.Val() == int64(1), err
}

func (d *Directory) field(ctx context.Context, name string) (string, error) {
	get := redis.NewStringCmd(ctx, "hget", d.store.Keys.AccessKey(), name)
	err := d.store.Redis.Do(ctx, get)
	return get.Val(), err
}

// readAll passes over what is damaged, so that it cannot lock everyone out.
func (d *Directory) readAll(ctx context.Context) (all []*stored, version string, err error) {
	get := redis.NewMapStringStringCmd(ctx, "hgetall", d.store.Keys.AccessKey())
	err = d.store.Redis.Do(ctx, get)
	fields := get.Val()
	version = fields[layout.AccessVersionField]
	delete(fields, layout.AccessVersionField)
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if one, damage := decode(name, fields[name]); damage != nil {
			d.store.Log.WarnContext(ctx, "a key or a person is refused", "error", damage)
		} else if one != nil {
			all = append(all, one)
		}
	}
	return all, version, err
}

func decode(name, text string) (*stored, error) {
	if text == "" {
		return nil, nil
	}
	one := &stored{}
	if err := json.Unmarshal([]byte(text), one); err != nil {
		return nil, fmt.Errorf("the access of %q is damaged: %w", name, err)
	}
	one.Name = name
	return one, nil
}
