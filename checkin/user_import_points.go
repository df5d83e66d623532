package checkin

// unknownPoints is the ImportedPoints of a record from a release that did not remember them.
const unknownPoints = -1

// followBalance applies what a balance in another system has gained or lost since
// the last import, so that what the user has earned or spent here stands.
func (u *User) followBalance(there *int) {
	if there == nil || *there == u.ImportedPoints {
		return
	}
	if u.ImportedPoints != unknownPoints {
		floor := min(u.Points, 0)
		balance := min(max(u.Points+*there-u.ImportedPoints, floor), MaxBalance)
		u.book(LedgerImport, "", balance-u.Points)
	}
	u.ImportedPoints, u.Changed = *there, true
}
