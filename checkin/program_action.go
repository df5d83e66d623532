package checkin

import (
	"slices"

	"daymark/checkin/fault"
)

// UserAction is something that a program may let a user's own token do.
type UserAction string

// The actions.
const (
	ActionCheckIn     UserAction = "CHECK_IN"
	ActionCheckInLate UserAction = "CHECK_IN_LATE"
	ActionMakeUp      UserAction = "MAKE_UP"
	ActionClaim       UserAction = "CLAIM"
	ActionBuyFreeze   UserAction = "BUY_FREEZE"
	ActionSetName     UserAction = "SET_NAME"
	ActionSetTimeZone UserAction = "SET_TIME_ZONE"
	ActionSetHidden   UserAction = "SET_HIDDEN"
	ActionSendAmount  UserAction = "SEND_AMOUNT"
	ActionSeeOthers   UserAction = "SEE_OTHERS"
)

var (
	userActions = []UserAction{
		ActionCheckIn, ActionCheckInLate, ActionMakeUp, ActionClaim, ActionBuyFreeze,
		ActionSetName, ActionSetTimeZone, ActionSetHidden, ActionSendAmount, ActionSeeOthers,
	}
	defaultUserActions = []UserAction{
		ActionCheckIn, ActionMakeUp, ActionClaim, ActionBuyFreeze, ActionSetName, ActionSetTimeZone, ActionSetHidden,
	}
)

// Allows reports whether a user's token may take the action.
func (p *Program) Allows(action UserAction) bool { return slices.Contains(p.UserMay, action) }

// Forbid returns the refusal of an action that the program does not allow.
func (p *Program) Forbid(action UserAction) error {
	return fault.New(fault.Forbidden, "a user's token may not %s: it is not in the userMay of program %q", action, p.ID)
}

// ErrNoProgram is the answer about a program that does not exist, or not for the caller.
func ErrNoProgram(id string) error {
	return fault.New(fault.NotFound, "program: there is no program %q", id)
}

// Enrol gives a user who has no record an empty one, which makes them a member.
func (u *User) Enrol() {
	if !u.HasRecord() {
		u.touch()
	}
}

// Permit refuses actions that the user may not take with their own token. Also with
// no action, it hides a program for members from a user who has no record in it.
func (u *User) Permit(actions ...UserAction) error {
	if u.Program.MembersOnly && !u.HasRecord() {
		return ErrNoProgram(u.Program.ID)
	}
	for _, action := range actions {
		switch {
		case !u.Program.Allows(action):
			return u.Program.Forbid(action)
		case u.Locked && (action == ActionSetName || action == ActionSetHidden):
			return fault.New(fault.Forbidden, "this user is locked, so their own token can change neither displayName nor hidden")
		}
	}
	return nil
}

// Actions returns what a user's token needs for the visit.
func (v Visit) Actions() []UserAction {
	actions := []UserAction{ActionCheckIn}
	if v.At != nil {
		actions = append(actions, ActionCheckInLate)
	}
	if v.Amount != nil {
		actions = append(actions, ActionSendAmount)
	}
	return actions
}

// Actions returns what a user's token needs for the fields that it may ever set.
func (p Profile) Actions() (actions []UserAction) {
	if p.DisplayName != nil {
		actions = append(actions, ActionSetName)
	}
	if p.TimeZone != nil {
		actions = append(actions, ActionSetTimeZone)
	}
	if p.Hidden != nil {
		actions = append(actions, ActionSetHidden)
	}
	return actions
}
