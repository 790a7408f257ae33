package lazyregexp

import "testing"

func TestAWrongPatternFailsAnyTestOfItsPackage(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("a wrong pattern that is never used went unnoticed")
		}
	}()
	New(`(unclosed`)
}
