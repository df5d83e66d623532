package boards

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"strings"

	"daymark/checkin"
	"daymark/checkin/fault"
	"daymark/store"
	"daymark/store/internal/layout"
)

// Viewer is who reads a board or a table. The zero value sees everything.
type Viewer struct {
	// TokenOf is set for a user's own token.
	TokenOf *string
	// Public is set for a screen that anyone can look at.
	Public bool
}

// View is what one viewer sees of one program's users. Some logins make ids from
// email addresses, so without SEE_OTHERS a token gets aliases, as a public screen does.
type View struct {
	Viewer
	program *checkin.Program
}

// Of returns the viewer's view of a program.
func (v Viewer) Of(p *store.Program) View { return View{v, p.Program} }

// SeesOthers reports whether the viewer may know other users' ids.
func (v View) SeesOthers() bool {
	return !v.Public && (v.TokenOf == nil || v.program.Allows(checkin.ActionSeeOthers))
}

func (v View) isMe(userID string) bool { return v.TokenOf != nil && *v.TokenOf == userID }

// MayLookUp refuses to look for users whose ids the viewer may not know.
func (v View) MayLookUp(userIDs ...string) error {
	for _, userID := range userIDs {
		switch {
		case v.SeesOthers() || v.isMe(userID):
		case v.Public:
			return fault.New(fault.Forbidden, "a display cannot look users up by their ids")
		default:
			return v.program.Forbid(checkin.ActionSeeOthers)
		}
	}
	return nil
}

// Entries returns a copy of the entries as the viewer sees them. Readers share the originals.
func (v View) Entries(entries []Entry) []Entry {
	if v.Viewer == (Viewer{}) {
		return entries
	}
	seen, seesOthers := make([]Entry, len(entries)), v.SeesOthers()
	for i, entry := range entries {
		entry.IsMe = v.isMe(entry.UserID)
		if !entry.IsMe && !seesOthers {
			entry.UserID = "~" + base64.RawURLEncoding.EncodeToString(v.sign("alias", entry.UserID)[:12])
		}
		seen[i] = entry
	}
	return seen
}

// Page is Entries for a page. A cursor holds a user's id, so it is sealed as well.
func (v View) Page(page *EntryPage) *EntryPage {
	if v.Viewer == (Viewer{}) {
		return page
	}
	seen := &EntryPage{Nodes: v.Entries(page.Nodes), Edges: make([]Edge, len(page.Edges)), PageInfo: page.PageInfo}
	seal := v.sealer()
	for i, edge := range page.Edges {
		seen.Edges[i] = Edge{seal(edge.Cursor), seen.Nodes[i]}
	}
	if n := len(seen.Edges); n > 0 {
		seen.PageInfo.StartCursor, seen.PageInfo.EndCursor = &seen.Edges[0].Cursor, &seen.Edges[n-1].Cursor
	}
	return seen
}

// cursorSize is what a cursor is padded to before it is sealed, so that its length
// does not give away that of an id of up to 128 bytes.
const cursorSize = 192

func (v View) sealer() func(cursor string) string {
	if v.SeesOthers() {
		return func(cursor string) string { return cursor }
	}
	box := v.cursorBox()
	return func(cursor string) string {
		padded := cursor + strings.Repeat(" ", max(0, cursorSize-len(cursor)))
		return base64.RawURLEncoding.EncodeToString(box.Seal(nil, nil, []byte(padded), nil))
	}
}

// Cursor opens a cursor that Page gave the viewer. One who gets sealed cursors can
// use no other, since pages after made-up cursors would show where ids lie.
func (v View) Cursor(given *string) (*string, error) {
	if given == nil || v.SeesOthers() {
		return given, nil
	}
	sealed, _ := base64.RawURLEncoding.DecodeString(*given)
	padded, err := v.cursorBox().Open(nil, nil, sealed, nil)
	if err != nil {
		return nil, layout.ErrCursor
	}
	return new(strings.TrimRight(string(padded), " ")), nil
}

func (v View) cursorBox() cipher.AEAD {
	// Neither can fail with a key of 32 bytes.
	block, _ := aes.NewCipher(v.sign("cursor", ""))
	box, _ := cipher.NewGCMWithRandomNonce(block)
	return box
}

func (v View) sign(purpose, text string) []byte {
	mac := hmac.New(sha256.New, []byte(v.program.DrawSecret))
	mac.Write([]byte(purpose + "\x00" + text))
	return mac.Sum(nil)
}
