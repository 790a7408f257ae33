package command

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"beckon/internal/phrase"
	"beckon/internal/store"
)

const (
	maxBytes = 1000
	maxMute  = 365 * 24 * time.Hour
	noLevel  = -1
)

// Command is a command as it was typed.
type Command struct {
	entry
	say      phrase.Commands
	language phrase.Table
	// duration is zero, and level is noLevel, where none was given.
	duration time.Duration
	level    int
	number   int64
	// hasMention means that the text has what looks like a mention.
	hasMention bool
	// rest is what the command itself didn't take: a group's name, or a mistake.
	rest string
}

// Form is how a text was addressed.
type Form struct {
	// Called means that the text came after a trigger, so that it needs no "!".
	Called bool
	// Direct means the owner's direct chat, where a group's name may follow.
	Direct bool
	// Replying means a reply to the bot, and Awaited is what the bot has asked this member for.
	Replying bool
	Awaited  store.Topic
}

var mention = regexp.MustCompile(`@\d+`)

// Parse reads a text from which any trigger has been taken. In a group, a verb after a trigger is
// a command only if nothing is left over, since "off the top of your head" is a question.
func Parse(text string, form Form) (Command, bool) {
	if len(text) > maxBytes {
		return Command{}, false
	}
	points := mention.MatchString(text)
	text = strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, mention.ReplaceAllString(text, " ")))
	text, marked := strings.CutPrefix(text, "!")
	if marked {
		text = strings.TrimRight(text, "?")
	}
	c, words, found := findVerb(strings.Fields(strings.TrimRight(text, ".! ")))
	addressed := marked || form.Called || form.Replying && c.answers != ""
	if !found || !addressed || c.answers != "" && c.answers != form.Awaited {
		return Command{}, false
	}
	if c.readArguments != nil {
		words = c.readArguments(&c, words)
	}
	c.rest, c.hasMention = strings.Join(words, " "), points
	return c, c.rest == "" || marked || form.Direct
}

// findVerb takes the longest spelling that the words begin with.
func findVerb(words []string) (_ Command, rest []string, found bool) {
	best, length := Command{}, 0
	for _, language := range phrase.All() {
		for _, e := range table() {
			for _, spelling := range language.Commands.Verbs[e.verb] {
				verb := strings.Fields(spelling)
				if n := len(verb); n > length && n <= len(words) && slices.EqualFunc(verb, words[:n], strings.EqualFold) {
					best, length = Command{entry: e, say: language.Commands, language: language, level: noLevel}, n
				}
			}
		}
	}
	return best, words[length:], length > 0
}

// ForAnyone reports whether a member who isn't an owner may use the command.
func (c Command) ForAnyone() bool { return c.forAnyone }

// Personal reports whether the command is about the member's own data, so that nothing may refuse it.
func (c Command) Personal() bool { return c.personal }

// SkipsCooldown reports whether the command may follow a call at once, as the undoing of a mistake must.
func (c Command) SkipsCooldown() bool { return c.skipsCooldown }

// Erases reports whether the command erases the member's messages, its own included.
func (c Command) Erases() bool { return c.verb == phrase.VerbYes }

// Everyday reports whether the same word from someone who may not use it is a question.
func (c Command) Everyday() bool { return c.everyday }

func readLevel(c *Command, words []string) []string {
	if len(words) == 0 {
		return words
	}
	if slices.Contains([]string{"off", "none", "כבוי", "בלי"}, strings.ToLower(words[0])) {
		c.level = 0
		return words[1:]
	}
	if level, err := strconv.Atoi(words[0]); err == nil && level >= 0 && level < len(c.say.Tones) {
		c.level = level
		return words[1:]
	}
	return words
}

var durationPattern = regexp.MustCompile(`^(?:for |ל-?)?(?:(\d{1,6}|an?\b|half an|חצי) ?)?(?:` +
	`(m|mins?|minutes?|דקה|דקות|דק)|(h|hrs?|hours?|שעה|שעות)|(d|days?|יום|ימים)|(w|weeks?|שבוע|שבועות)|(שעתיים)|(יומיים))$`)

// readDuration takes the longest run of words that is a length of time.
func readDuration(c *Command, words []string) []string {
	const day = 24 * time.Hour
	units := []time.Duration{time.Minute, time.Hour, day, 7 * day, 2 * time.Hour, 2 * day}
	for n := min(len(words), 4); n > 0; n-- {
		match := durationPattern.FindStringSubmatch(strings.ToLower(strings.Join(words[:n], " ")))
		if match == nil {
			continue
		}
		unit := units[slices.IndexFunc(match[2:], func(name string) bool { return name != "" })]
		duration := unit
		if count, err := strconv.Atoi(match[1]); err == nil {
			if count == 0 || count > int(maxMute/unit) {
				return words
			}
			duration = time.Duration(count) * unit
		} else if match[1] == "half an" || match[1] == "חצי" {
			duration /= 2
		}
		c.duration = duration
		return words[n:]
	}
	return words
}
