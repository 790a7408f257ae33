package importing

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"sync"

	"beckon/internal/chatexport"
)

// ErrBusy refuses an upload while another is being imported.
var ErrBusy = errors.New("another import is under way; wait for it to end, or stop it")

// errClosed refuses an upload that ends just as the server stops.
var errClosed = errors.New("the dashboard is stopping; send the file again once it is back")

// Background runs one import at a time, which outlives the request that started it. Its zero value is ready.
type Background struct {
	mutex  sync.Mutex
	status Status
	cancel context.CancelFunc
	// answered wakes an import that has asked, and order is the answer to AsksForOrder.
	answered chan struct{}
	order    chatexport.DateOrder
	// ended is closed once the latest import has let go of its file and the database.
	ended    chan struct{}
	isClosed bool
}

// Status is that of the latest import.
func (b *Background) Status() Status {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.status
}

// Start begins an import, which then owns the upload. The owner may read its error.
func (b *Background) Start(job Job) error {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.isClosed {
		return errClosed
	}
	if b.status.IsUnderWay() {
		return ErrBusy
	}
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan struct{})
	b.cancel = cancel
	b.ended = ended
	b.answered = make(chan struct{}, 1)
	b.status = Status{ID: rand.Text(), Stage: Checking, FileName: job.Upload.Name, Group: job.Group}
	go func() {
		defer close(ended)
		defer cancel()
		report, err := job.run(ctx, b)
		b.recordEnd(ctx, report, err)
	}()
	return nil
}

func (b *Background) recordEnd(ctx context.Context, report Report, err error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	switch {
	case err == nil:
		b.status.Stage = Done
		b.status.Report = report
	case ctx.Err() != nil:
		b.status.Stage = Stopped
	default:
		b.status.Stage = Failed
		b.status.Failure = err
	}
}

// ChooseOrder answers AsksForOrder. It does nothing unless that import offers that order now.
func (b *Background) ChooseOrder(id string, order chatexport.DateOrder) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	isOffered := slices.ContainsFunc(b.status.Date.Choices, func(choice chatexport.DateChoice) bool {
		return choice.Order == order
	})
	if b.status.ID != id || b.status.Stage != AsksForOrder || !isOffered {
		return
	}
	b.order = order
	b.resume()
}

// ConfirmChat answers AsksIfChat with a yes. It does nothing unless that import asks that now.
func (b *Background) ConfirmChat(id string) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.status.ID == id && b.status.Stage == AsksIfChat {
		b.resume()
	}
}

// resume is called with the mutex held. It leaves the stage that asks, so each question gets only one answer.
func (b *Background) resume() {
	b.status.Stage = Checking
	b.answered <- struct{}{}
}

// Stop ends the import with this ID, if it is under way, and waits for that.
func (b *Background) Stop(id string) {
	b.mutex.Lock()
	isUnderWay := b.status.ID == id && b.status.IsUnderWay()
	cancel, ended := b.cancel, b.ended
	b.mutex.Unlock()
	if isUnderWay {
		cancel()
		<-ended
	}
}

// Close stops any import and lets no other start, so that the database can be closed.
func (b *Background) Close() {
	b.mutex.Lock()
	b.isClosed = true
	id := b.status.ID
	b.mutex.Unlock()
	b.Stop(id)
}

func (b *Background) update(change func(*Status)) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	change(&b.status)
}
