package gap

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/lazyregexp"
	"beckon/internal/phrase"
	"beckon/internal/store"
)

const (
	// MaxListed is how many gaps one message shows.
	MaxListed = 15
	// maxListedWordings is how many ways of asking one gap it shows.
	maxListedWordings = 3
)

// linkMark is what lets an app show a word as a link: a dot before letters, or the colon before two slashes.
var linkMark = lazyregexp.New(`(\.)(\pL{2})|(:)(//)`)

// Named is a gap with the name of its group.
type Named struct {
	store.Gap
	GroupName string
}

// OpenIn returns the open gaps of some listed groups, the most asked first.
func OpenIn(ctx context.Context, db store.Reader, groups []config.Group) ([]Named, error) {
	var all []Named
	for _, listed := range groups {
		group, found, err := db.FindGroup(ctx, listed.Name, listed.Address)
		if err != nil {
			return nil, err
		}
		if !found {
			continue
		}
		gaps, err := db.OpenGaps(ctx, group.ID)
		if err != nil {
			return nil, err
		}
		for _, g := range gaps {
			all = append(all, Named{g, listed.Name})
		}
	}
	slices.SortFunc(all, func(a, b Named) int { return MostAskedFirst(a.Gap, b.Gap) })
	return all, nil
}

// Listing is a message that shows gaps to an owner.
type Listing struct {
	Text string
	// Numbers are those of the gaps that it shows, and Repeats the messages whose words it has.
	Numbers []int64
	Repeats []store.Message
}

// List writes the first of some gaps, of which there is at least one, and says how to answer them.
func List(ctx context.Context, db store.Reader, gaps []Named, say phrase.Table) (Listing, error) {
	var listing Listing
	paragraphs := []string{say.Gaps.Heading}
	shown := gaps[:min(len(gaps), MaxListed)]
	for _, g := range shown {
		sources, err := db.GapSources(ctx, g.ID)
		if err != nil {
			return Listing{}, err
		}
		listing.Repeats = append(listing.Repeats, sources...)
		listing.Numbers = append(listing.Numbers, g.ID)
		paragraphs = append(paragraphs, describe(g, say.Gaps))
	}
	if leftOut := len(gaps) - len(shown); leftOut > 0 {
		paragraphs = append(paragraphs, fmt.Sprintf(say.Gaps.More, leftOut))
	}
	paragraphs = append(paragraphs, howToAnswer(shown[0].ID, say))
	listing.Text = strings.Join(paragraphs, "\n\n")
	return listing, nil
}

func howToAnswer(example int64, say phrase.Table) string {
	dismiss := fmt.Sprintf("!%s %d", say.Commands.Verbs[phrase.VerbDismiss][0], example)
	return fmt.Sprintf(say.Gaps.HowToAnswer, example, dismiss)
}

// describe writes a gap's own line, and then each wording as a quotation, so that none can pass for another gap.
func describe(g Named, say phrase.Gaps) string {
	heading := fmt.Sprintf("#%d %s, "+say.Askers, g.ID, g.GroupName, Askers(g.Gap))
	if WasDisliked(g.Gap) {
		heading += " " + chat.ThumbsDown
	}
	lines := []string{heading}
	wordings := Wordings(g.Gap)
	for _, wording := range wordings[:min(len(wordings), maxListedWordings)] {
		lines = append(lines, "> "+inert(wording))
	}
	return strings.Join(lines, "\n")
}

// inert makes a member's words one line of plain text, with no tag, command, gap's number, formatting or live link.
func inert(wording string) string {
	words := strings.FieldsFunc(wording, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) ||
			strings.ContainsRune("@!#*_~`", r)
	})
	return linkMark.ReplaceAllString(strings.Join(words, " "), "[$1$3]$2$4")
}
