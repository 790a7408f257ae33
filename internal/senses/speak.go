package senses

import (
	"context"
	"fmt"
	"strings"
	"unicode"

	"beckon/internal/chat"
	"beckon/internal/lazyregexp"
	"beckon/internal/phrase"
	"beckon/internal/store"
)

var link = lazyregexp.New(`\(?(?:https?://|www\.)\S+`)

// Speak turns a reply into a voice note. If the engine fails, the note is empty and the owner is told once.
// isFirstFailure then reports that this is the time to tell the group too.
func (s *Senses) Speak(
	ctx context.Context, group chat.GroupID, reply string,
) (note chat.VoiceNote, isFirstFailure bool, err error) {
	text := forSpeech(reply)
	if !strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
		return chat.VoiceNote{}, false, nil
	}
	// The voice must match the text, whatever language the settings fix for the bot's own phrases.
	spokenIn := phrase.Detect(text).Or(phrase.LangEnglish)
	note, failure := s.Engines.Speak(ctx, text, string(spokenIn))
	if ctx.Err() != nil {
		return chat.VoiceNote{}, false, ctx.Err()
	}
	topic := fmt.Sprintf("speaking:%d:", group)
	err = s.DB.Write(ctx, func(tx *store.Tx) (err error) {
		if failure == nil {
			return tx.ClearWarnings(ctx, topic, tx.Now())
		}
		isFirstFailure, err = s.Warn(ctx, tx, topic, fmt.Sprintf(s.Warnings().NoVoiceNote, failure))
		return err
	})
	return note, isFirstFailure, err
}

// forSpeech drops what an engine would spell out: links, formatting and emoji.
func forSpeech(text string) string {
	var lines []string
	for line := range strings.Lines(link.ReplaceAllString(text, "")) {
		line = strings.TrimPrefix(line, "> ")
		line = strings.TrimPrefix(line, "- ")
		words := strings.Fields(strings.Map(dropUnspoken, line))
		if len(words) > 0 {
			lines = append(lines, strings.Join(words, " "))
		}
	}
	return strings.Join(lines, "\n")
}

// dropUnspoken is for strings.Map. It drops formatting marks and symbols, apart from the sign for degrees.
func dropUnspoken(r rune) rune {
	isFormatting := strings.ContainsRune("*_~`•·", r)
	isSymbol := r != '°' && unicode.In(r, unicode.So, unicode.Sk, unicode.Cf, unicode.Variation_Selector)
	if isFormatting || isSymbol {
		return -1
	}
	return r
}
