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
)

var (
	userActions = []UserAction{
		ActionCheckIn, ActionCheckInLate, ActionMakeUp, ActionClaim, ActionBuyFreeze,
		ActionSetName, ActionSetTimeZone, ActionSetHidden,
	}
	defaultUserActions = without(userActions, func(action UserAction) bool { return action == ActionCheckInLate })
)

// Allows reports whether a user's token may take the action.
func (p *Program) Allows(action UserAction) bool { return slices.Contains(p.UserMay, action) }

// Permit refuses actions that the user may not take with their own token.
func (u *User) Permit(actions ...UserAction) error {
	for _, action := range actions {
		switch {
		case !u.Program.Allows(action):
			return fault.New(fault.Forbidden, "a user's token may not %s: it is not in the userMay of program %q", action, u.Program.ID)
		case u.Locked && (action == ActionSetName || action == ActionSetHidden):
			return fault.New(fault.Forbidden, "this user is locked, so their own token can change neither displayName nor hidden")
		}
	}
	return nil
}

// Actions returns what a user's token needs for the visit.
func (v Visit) Actions() []UserAction {
	if v.At != nil {
		return []UserAction{ActionCheckIn, ActionCheckInLate}
	}
	return []UserAction{ActionCheckIn}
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
