// Package garbage sets how often a server collects it.
package garbage

import "sync"

// MakeRoom lets 32 MB more gather between collections. Go collects whenever the heap has
// doubled, and a server's is so small that this would take a fifth of its time. The block
// counts as heap but is never touched, so only the garbage takes memory. A higher GOGC
// would instead multiply a heap that has grown large.
var MakeRoom = sync.OnceValue(func() []byte { return make([]byte, 32<<20) })
