package setup

import (
	"context"
	"errors"
	"slices"
	"sync"

	"beckon/internal/config"
	"beckon/internal/speech"
)

// Download is how the newest download of a Whisper model stands. Model.Name is empty if there has been none.
type Download struct {
	Model     speech.HubModel
	Bytes     int64
	IsRunning bool
	// Path is where a model that has come whole is.
	Path    string
	Failure error
}

// Downloader downloads one Whisper model at a time in the background, so that its owner may leave the page.
// It is safe for concurrent use.
type Downloader struct {
	Home    config.Home
	Environ []string

	mu     sync.Mutex
	newest Download
	cancel context.CancelFunc
	// ended is closed when the newest download has ended.
	ended chan struct{}
}

// Start begins to download the model of speech.HubModels that has a name, unless that one is on its way already.
// The download outlives ctx, and ends at Stop.
func (d *Downloader) Start(ctx context.Context, name string) error {
	models := speech.HubModels()
	i := slices.IndexFunc(models, func(model speech.HubModel) bool { return model.Name == name })
	if i < 0 {
		return errors.New("choose one of the models in the list")
	}
	hub, err := speech.FindHub(d.Environ)
	if err != nil {
		return err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.newest.IsRunning && d.newest.Model.Name == name {
		return nil
	}
	if d.newest.IsRunning {
		return errors.New("another model is on its way; let it finish, or stop it")
	}
	ctx, d.cancel = context.WithCancel(context.WithoutCancel(ctx))
	d.newest = Download{Model: models[i], IsRunning: true}
	d.ended = make(chan struct{})
	go d.run(ctx, hub, models[i])
	return nil
}

func (d *Downloader) run(ctx context.Context, hub speech.Hub, model speech.HubModel) {
	path, err := hub.Download(ctx, d.Home, model, d.recordProgress)
	d.mu.Lock()
	defer d.mu.Unlock()
	d.newest = Download{Model: model, Path: path, Failure: err}
	if err != nil && ctx.Err() != nil {
		// The owner stopped it, which is no failure.
		d.newest = Download{}
	}
	d.cancel()
	close(d.ended)
}

func (d *Downloader) recordProgress(bytes int64) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.newest.Bytes = bytes
}

// Report returns how the newest download stands. A failure is reported once, and is then forgotten.
func (d *Downloader) Report() Download {
	d.mu.Lock()
	defer d.mu.Unlock()
	newest := d.newest
	if newest.Failure != nil {
		d.newest = Download{}
	}
	return newest
}

// Stop ends a download that is running, and waits until its partial file is gone.
func (d *Downloader) Stop() {
	d.mu.Lock()
	cancel, ended := d.cancel, d.ended
	d.mu.Unlock()
	if cancel == nil {
		return
	}
	cancel()
	<-ended
}
