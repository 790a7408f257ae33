package whatsapp

// Hold is one node's right to use a pairing that several nodes share.
type Hold interface {
	// Held reports whether this node has the right. It is quick, and may be a moment out of date.
	Held() bool
	// Confirm checks the right now, and returns an error if this node can't be sure that it has it.
	Confirm() error
}

// soleHold is the Hold of a process that has the keys to itself.
type soleHold struct{}

func (soleHold) Held() bool     { return true }
func (soleHold) Confirm() error { return nil }
