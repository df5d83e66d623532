package layout

import "daymark/checkin"

// StockName is the row of the stock's counts.
const StockName = "stock"

// StockKey is a hash, in a program's first partition, of how many units of each
// article are gone or reserved, by StockField.
func (p Partition) StockKey() string { return string(p) + StockName }

// StockField names an article. No key of a gift or a prize holds a tab.
func StockField(article checkin.Article) string { return article.Gift + "\t" + article.Prize }

// ReservedKey is a hash, beside StockKey, of the reservations that are not yet closed.
func (p Partition) ReservedKey() string { return string(p) + "reserved" }

// VerdictKey is a hash, in the user's partition, that says whether a reservation was
// committed or is void. It does not name the user, so it outlives their erasure.
func (p Partition) VerdictKey(reservation string) string {
	return string(p) + "verdict:" + Digest(reservation)
}
