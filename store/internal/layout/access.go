package layout

// AccessKey is a hash of the keys and people that may call, as JSON by name.
func (k Keys) AccessKey() string { return k.ProgramsKey() + ":access" }

// AccessVersionField holds a token in AccessKey that is new at each change. No name is empty.
const AccessVersionField = ""
