package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/daemon"
)

const maxLineBytes = 1 << 20

type chatCommand struct {
	Group  string `help:"Rehearse with this group's settings (default: the only group, else the general ones)."`
	Import string `help:"Start from this \"Export chat\" file, with no throttles. Without settings, the bot quotes and needs no model." placeholder:"FILE"`
	exportFlags
}

// speakerPrefix is a name of up to three words, and so never a trigger, a command or a link.
var speakerPrefix = regexp.MustCompile(`^(\pL[\pL\pM\d'-]*(?: \pL[\pL\pM\d'-]*){0,2}):(?:\s+|$)`)

func (c chatCommand) Run(ctx context.Context, s *session) (err error) {
	core, err := s.open(ctx)
	if err != nil {
		return err
	}
	if c.Group != "" {
		if _, err := core.Settings.Current().FindGroup(c.Group); err != nil {
			return err
		}
	}
	_, err = os.Stat(s.home.Settings())
	newcomer := errors.Is(err, fs.ErrNotExist) &&
		!slices.ContainsFunc(s.environ, func(pair string) bool { return strings.HasPrefix(pair, "BECKON_MODEL_BACKEND=") })
	adapt := func(settings config.Settings) config.Settings { return c.rehearsalSettings(settings, newcomer) }
	room, err := core.Rehearse(ctx, adapt)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, room.Close()) }()
	if c.Import != "" {
		if err := c.importHistory(ctx, s, room); err != nil {
			return err
		}
	}
	return s.runRehearsal(ctx, room, adapt(*core.Settings.Current()).Groups[0].Bot)
}

// importHistory takes any chat's export, since the room is erased afterwards and has no members.
func (c chatCommand) importHistory(ctx context.Context, s *session, room *daemon.Rehearsal) error {
	importer := room.Importer()
	file, err := c.openExport(ctx, c.Import, importer.Group)
	if err != nil {
		return err
	}
	defer file.Close()
	report, err := s.importExport(ctx, file, importer)
	if err != nil {
		return err
	}
	s.printf("%s\n", report)
	return nil
}

func (s *session) runRehearsal(ctx context.Context, room *daemon.Rehearsal, bot config.Bot) error {
	s.printf("A rehearsal: nothing is sent, and the real history is untouched. Call the bot with %s.\n"+
		"\"Dana: hello\" speaks as Dana from then on, \"> and why?\" replies to the bot, and Ctrl-D leaves.\n", strings.Join(bot.Triggers, " or "))
	speaker, next := daemon.RehearsalOwner, s.lineReader()
	for {
		line, err := next(ctx, speaker+"> ")
		if errors.Is(err, errNoAnswer) || errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if match := speakerPrefix.FindStringSubmatch(line); match != nil {
			speaker, line = match[1], line[len(match[0]):]
		}
		text, asReply := strings.CutPrefix(line, ">")
		if text = strings.TrimSpace(text); text == "" {
			continue
		}
		if err := s.sayInRehearsal(ctx, room, bot.Name, speaker, text, asReply); err != nil {
			return err
		}
	}
}

func (c chatCommand) rehearsalSettings(settings config.Settings, newcomer bool) config.Settings {
	group, err := settings.FindGroup(c.Group)
	if err != nil {
		group = config.Group{Name: "Rehearsal", Bot: settings.Bot}
	}
	if c.Import != "" {
		bot := &group.Bot
		bot.Mode, bot.Callers, bot.Cooldown, bot.GroupCooldown, bot.HourlyCap, bot.DailyCap = config.ModeReply, nil, 0, 0, 0, 0
		// Nobody's history goes to a provider that they haven't chosen.
		if newcomer {
			settings.Model.Backend = config.BackendNone
		}
	}
	settings.Groups = []config.Group{group}
	return settings
}

func (s *session) sayInRehearsal(ctx context.Context, room *daemon.Rehearsal, botName, speaker, text string, asReply bool) error {
	sent, decision, err := room.Say(ctx, speaker, text, asReply)
	if err != nil {
		return err
	}
	for _, message := range sent {
		from := botName
		switch {
		case message.Reaction:
			from += " reacts"
		case !message.Chat.IsGroup():
			from += ", to the owner only"
		}
		s.printf("%s: %s\n", from, printable(message.Text))
	}
	if decision.Reason != chat.Answered && decision.Reason != chat.Command {
		s.printf("  (%s)\n", describeDecision(decision))
	}
	return nil
}

// lineReader reads from a person at a terminal, or else from a script on standard input.
func (s *session) lineReader() func(ctx context.Context, prompt string) (string, error) {
	if s.isInteractive() {
		return func(ctx context.Context, prompt string) (string, error) { return s.readLine(ctx, prompt, false) }
	}
	script := bufio.NewScanner(s.in)
	script.Buffer(nil, maxLineBytes)
	return func(context.Context, string) (string, error) {
		if script.Scan() {
			return strings.TrimSpace(script.Text()), nil
		}
		if err := script.Err(); err != nil {
			return "", fmt.Errorf("read a line of up to %d bytes: %w", maxLineBytes, err)
		}
		return "", io.EOF
	}
}
