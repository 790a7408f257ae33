package jobs

import (
	"strings"
	"testing"
)

func TestStartedWorkRunsBesideItsCallerAndOnlyOnce(t *testing.T) {
	runs := 0
	mayFinish := make(chan struct{})
	wait := Start(func() (int, error) {
		<-mayFinish
		runs++
		return runs, nil
	})
	close(mayFinish)
	for range 2 {
		if got, err := wait(); got != 1 || err != nil {
			t.Errorf("got %d and %v", got, err)
		}
	}
}

func TestAPanicInStartedWorkIsAnErrorWithoutItsText(t *testing.T) {
	_, err := Start(func() (int, error) { panic(strings.ToUpper("private")) })()
	if err == nil || strings.Contains(err.Error(), "PRIVATE") {
		t.Errorf("got %v", err)
	}
}
