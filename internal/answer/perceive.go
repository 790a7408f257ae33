package answer

import (
	"context"
	"errors"
	"slices"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/media"
	"beckon/internal/phrase"
	"beckon/internal/senses"
	"beckon/internal/store"
)

const (
	// A picture is taken to be a question's if its asker posted it this shortly before.
	justBefore  = 5 * time.Minute
	maxPictures = 3
)

var errSilence = errors.New("the voice note holds no speech")

// file is a picture or a document, and the message that it came with.
type file struct {
	media.File
	from store.Message
	// guessed marks one that the question didn't point at.
	guessed bool
}

// inquiry is a question with all that came with it.
type inquiry struct {
	store.Message
	files []file
	// steps counts the calls that were made for it before.
	steps int
}

// perceive transcribes and fetches what a question points at. An error is for excuse to explain.
func (w *Worker) perceive(ctx context.Context, bot config.Bot, q *inquiry) error {
	quoted, _, err := w.DB.Message(ctx, q.Quoted)
	if err != nil {
		return err
	}
	for _, m := range []*store.Message{&q.Message, &quoted} {
		switch {
		case m.Kind == chat.KindViewOnce:
			return senses.ErrViewOnce
		case bot.Voice && senses.IsSound(*m):
			if m.Text, err = w.Senses.Transcribe(ctx, bot, *m); err == nil && m.Text == "" {
				err = errSilence
			}
		case bot.Vision && senses.IsFile(*m):
			seen := file{from: *m}
			seen.File, err = w.Senses.Fetch(ctx, *m)
			q.files = append(q.files, seen)
		}
		if err != nil {
			return err
		}
	}
	if len(q.files) > 0 || !bot.Vision {
		return nil
	}
	likely, err := w.likelyFiles(ctx, q.Message, quoted)
	if err != nil {
		return err
	}
	for _, m := range likely {
		seen, err := w.Senses.Fetch(ctx, m)
		if errors.Is(err, chat.ErrOffline) {
			return err
		}
		if err != nil {
			// The question may be about something else, so one that can't be had is no reason to refuse it.
			continue
		}
		q.files = append(q.files, file{seen, m, true})
	}
	return nil
}

// likelyFiles are what a follow-up's first question came with, or else what the asker has just posted.
func (w *Worker) likelyFiles(ctx context.Context, question, quoted store.Message) ([]store.Message, error) {
	if quoted.ID != 0 {
		first, _, err := w.DB.Message(ctx, quoted.Quoted)
		if !quoted.FromBot() || !senses.IsFile(first) {
			return nil, err
		}
		return []store.Message{first}, err
	}
	own, err := w.DB.LatestBy(ctx, question.Group, question.Sender.ID, question.Position(), maxPictures)
	if end := slices.IndexFunc(own, func(m store.Message) bool { return !senses.IsFile(m) || question.Time.Sub(m.Time) > justBefore }); end >= 0 {
		own = own[:end]
	}
	slices.Reverse(own)
	return own, err
}

// excuse tells a member why what they pointed at can't be used.
func excuse(err error, say phrase.Media) string {
	for _, known := range []struct {
		err  error
		text string
	}{
		{senses.ErrViewOnce, say.ViewOnce}, {senses.ErrNotTranscribed, say.NotTranscribed}, {errSilence, say.Silence},
		{chat.ErrMediaExpired, say.Expired}, {chat.ErrMediaCorrupt, say.Corrupt},
		{chat.ErrMediaTooLarge, say.TooLarge}, {chat.ErrMediaUnsupported, say.Unreadable},
	} {
		if errors.Is(err, known.err) {
			return known.text
		}
	}
	return say.NotNow
}
