package recall

import (
	"slices"

	"beckon/internal/store"
	"beckon/internal/terms"
)

// naming is a word that stands for a part of a member's name.
type naming struct {
	word, part string
}

// named is a member whom a text names.
type named struct {
	store.Member
	by []naming
}

// namedMembers returns the members whom the words name. A word means only those members whose names are matched most
// fully, so "Dana Levi" doesn't also mean Dana Cohen.
func namedMembers(words []string, members []store.Member, guessed guesses) []named {
	var matched []named
	// fullest has, for each word, the most words that matched any one name that it is part of.
	fullest := map[string]int{}
	readings := readingsOf(words, guessed)
	for _, member := range members {
		by := matchName(readings, member.Name)
		if len(by) > 0 {
			matched = append(matched, named{Member: member, by: by})
		}
		for _, n := range by {
			fullest[n.word] = max(fullest[n.word], len(by))
		}
	}
	var meant []named
	for _, member := range matched {
		isFullest := func(n naming) bool { return fullest[n.word] == len(member.by) }
		if slices.ContainsFunc(member.by, isFullest) && len(meant) < maxSenders {
			meant = append(meant, member)
		}
	}
	return meant
}

// reading is one way to read a word.
type reading struct {
	word, as string
	sound    terms.Sound
}

func newReading(word, as string) reading {
	return reading{word: word, as: as, sound: terms.SoundOf(as)}
}

// readingsOf reads each word as it stands, without Hebrew particles, and as what it may be a slip for.
func readingsOf(words []string, guessed guesses) []reading {
	var readings []reading
	for _, w := range words {
		for _, as := range append(terms.Bare(w), guessed[w]...) {
			isSame := func(r reading) bool { return r.word == w && r.as == as }
			if len(readings) < maxReadings && !slices.ContainsFunc(readings, isSame) {
				readings = append(readings, newReading(w, as))
			}
		}
	}
	return readings
}

// matchName returns the words that stand for parts of a name, in its own script or in another.
func matchName(readings []reading, name string) []naming {
	var by []naming
	for _, part := range terms.Name(name) {
		at := slices.IndexFunc(readings, func(r reading) bool { return r.as == part })
		if at < 0 {
			sound := terms.SoundOf(part)
			at = slices.IndexFunc(readings, func(r reading) bool { return isAcrossScripts(r, sound) })
		}
		if at >= 0 {
			by = append(by, naming{word: readings[at].word, part: part})
		}
	}
	return by
}

// isAcrossScripts reports whether a word is a name in another script. A function word never is, however it sounds:
// אני is "I", and not Annie.
func isAcrossScripts(r reading, name terms.Sound) bool {
	return r.sound.IsLike(name) && len(terms.Strict(r.word)) > 0 && len(terms.Strict(r.as)) > 0
}
