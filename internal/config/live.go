package config

import "sync"

// Live is the settings of a running bot, which follow edits to their files.
type Live struct {
	home     Home
	environ  []string
	onReload func(error)
	needs    Needs

	mu       sync.Mutex
	settings *Settings
	named    NamedFiles
	// watched are the files of the last reading, good or broken.
	watched []snapshot
	// hadContent are the paths that had content at the last good reading.
	hadContent []string
	// ignored are the mistakes that the last good reading went on past.
	ignored []error

	// parent and adapt are set only in a Live that View made, which uses no other field.
	parent *Live
	adapt  func(Settings) Settings
}

// View returns a Live that follows the same edits, and passes the settings through adapt each time they are read.
func (l *Live) View(adapt func(Settings) Settings) *Live { return &Live{parent: l, adapt: adapt} }

// NewLive loads the settings. onReload, which may be nil, is called once for each later edit: with nil
// if it took effect, else with what is wrong with it. It runs without locks, and may call Current.
func NewLive(home Home, environ []string, onReload func(error)) (*Live, error) {
	return NewLiveFor(nil, home, environ, onReload)
}

// NewLiveFor is NewLive for a command that needs only some settings. Any other may have a mistake, and its value
// then means nothing.
func NewLiveFor(needs Needs, home Home, environ []string, onReload func(error)) (*Live, error) {
	live := &Live{home: home, environ: environ, onReload: onReload, needs: needs}
	if err := live.reload(); err != nil {
		return nil, err
	}
	return live, nil
}

// Ignored lists the mistakes in the settings that are not needed.
func (l *Live) Ignored() []error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.ignored
}

// Current looks for edits, and returns the last settings that loaded without error. It is safe for concurrent use.
func (l *Live) Current() *Settings {
	if l.parent != nil {
		adapted := l.adapt(*l.parent.Current())
		return &adapted
	}
	settings, edited, err := l.refresh()
	if edited && l.onReload != nil {
		l.onReload(err)
	}
	return settings
}

// refresh reloads the settings if a watched file has changed. If that fails, it returns the old ones with the error.
func (l *Live) refresh() (settings *Settings, edited bool, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for i := range l.watched {
		if l.watched[i].refresh() {
			err = l.reload()
			return l.settings, true, err
		}
	}
	return l.settings, false, nil
}

// newLoader starts a reading of the same files that leaves the current settings alone.
func (l *Live) newLoader() *loader {
	if l.parent != nil {
		return l.parent.newLoader()
	}
	return &loader{home: l.home, environ: l.environ}
}

func (l *Live) reload() error {
	reading := loader{home: l.home, environ: l.environ, hadContent: l.hadContent, needs: l.needs}
	settings, err := reading.load()
	// The files of a failed reading are watched too, so that the edit that mends them is noticed.
	l.watched = reading.files
	if err != nil {
		return err
	}
	l.settings = settings
	l.ignored = reading.ignored
	l.named = reading.named
	l.hadContent = nil
	for _, s := range reading.files {
		if !s.blank() {
			l.hadContent = append(l.hadContent, s.path)
		}
	}
	return nil
}
