package whatsapp

// Hold is one node's right to use a pairing that several nodes share.
type Hold interface {
	// Held is quick, and may be a moment out of date.
	Held() bool
	// Confirm makes sure.
	Confirm() error
}

// soleHold is the Hold of a process that has the keys to itself.
type soleHold struct{}

func (soleHold) Held() bool     { return true }
func (soleHold) Confirm() error { return nil }
