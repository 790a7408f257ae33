package jobs

import (
	"fmt"
	"runtime/debug"
	"sync"
)

// WithRecover runs work, and turns a panic into an error. A panic in a goroutine would otherwise end the bot.
func WithRecover(work func() error) (err error) {
	defer func() {
		// The panic's value could quote a message, so only its type is logged.
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic (%T): %s", cause, debug.Stack())
		}
	}()
	return work()
}

// Start runs work beside its caller. The function that it returns waits for the result, and may be called again.
func Start[T any](work func() (T, error)) (wait func() (T, error)) {
	var result T
	var err error
	var running sync.WaitGroup
	running.Go(func() {
		err = WithRecover(func() (err error) {
			result, err = work()
			return err
		})
	})
	return func() (T, error) {
		running.Wait()
		return result, err
	}
}
