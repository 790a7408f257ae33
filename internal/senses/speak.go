package senses

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"beckon/internal/chat"
	"beckon/internal/phrase"
	"beckon/internal/store"
)

var link = regexp.MustCompile(`\(?(?:https?://|www\.)\S+`)

// Speak turns a reply into a voice note. If it can't, the owner is told once, and so is the group:
// first reports that this is the time to tell it.
func (s *Senses) Speak(ctx context.Context, group chat.GroupID, reply string) (note chat.VoiceNote, first bool, err error) {
	text := forSpeech(reply)
	if !strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
		return chat.VoiceNote{}, false, nil
	}
	note, failure := s.Engines.Speak(ctx, text, string(phrase.Detect(text)))
	topic := fmt.Sprintf("speaking:%d:", group)
	err = s.DB.Write(ctx, func(tx *store.Tx) (err error) {
		if failure == nil {
			return tx.ClearWarnings(ctx, topic, s.DB.Now())
		}
		first, err = s.Warn(ctx, tx, topic, "I couldn't make a voice note: "+failure.Error())
		return err
	})
	return note, first, errors.Join(err, ctx.Err())
}

// forSpeech drops what an engine would spell out: links, formatting and emoji.
func forSpeech(text string) string {
	var lines []string
	for line := range strings.Lines(link.ReplaceAllString(text, "")) {
		line = strings.Map(func(r rune) rune {
			if strings.ContainsRune("*_~`•·", r) || r != '°' && unicode.In(r, unicode.So, unicode.Sk, unicode.Cf, unicode.Variation_Selector) {
				return -1
			}
			return r
		}, strings.TrimPrefix(strings.TrimPrefix(line, "> "), "- "))
		if line = strings.Join(strings.Fields(line), " "); line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}
