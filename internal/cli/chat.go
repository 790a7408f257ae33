package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/control"
	"beckon/internal/daemon"
	"beckon/internal/lazyregexp"
)

const maxLineBytes = 1 << 20

type chatCommand struct {
	Group  string `help:"Rehearse with this group's settings (default: the only group, else the general ones)."`
	Import string `help:"Start from this \"Export chat\" file, with no throttles. Without settings, the bot quotes and needs no model." placeholder:"FILE"`
	exportFlags
}

// speakerPrefix matches the "Dana:" that starts a line. The name has up to three words, so that a trigger,
// a command or a link is never taken for one.
var speakerPrefix = lazyregexp.New(`^(\pL[\pL\pM\d'-]*(?: \pL[\pL\pM\d'-]*){0,2}):(?:\s+|$)`)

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
	choseBackend := s.choseBackend()
	adapt := func(settings config.Settings) config.Settings { return c.rehearsalSettings(settings, choseBackend) }
	rehearsal, err := core.Rehearse(ctx, core.DB.Now, adapt)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, rehearsal.Close()) }()
	if c.Import != "" {
		if err := c.importHistory(ctx, s, rehearsal); err != nil {
			return err
		}
	}
	settings := adapt(*core.Settings.Current())
	return s.runRehearsal(ctx, rehearsal, settings.Groups[0].Bot)
}

// choseBackend reports whether the back end in the settings is the owner's choice, and not merely the default.
func (s *session) choseBackend() bool {
	return s.hasSettingsFile() || s.hasVariable("BECKON_MODEL_BACKEND")
}

// importHistory fills the rehearsal from an export. It accepts any chat's export, since a rehearsal has no
// members and is erased afterwards.
func (c chatCommand) importHistory(ctx context.Context, s *session, rehearsal *daemon.Rehearsal) error {
	importer := rehearsal.Importer()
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

// runRehearsal says each line of the input in the rehearsal, until the input ends.
func (s *session) runRehearsal(ctx context.Context, rehearsal *daemon.Rehearsal, bot config.Bot) error {
	s.printf("A rehearsal: nothing is sent, and the real history is untouched. Call the bot with %s.\n"+
		"\"Dana: hello\" speaks as Dana from then on, \"> and why?\" replies to the bot, and Ctrl-D leaves.\n",
		strings.Join(bot.Triggers, " or "))
	speaker := daemon.RehearsalOwner
	readLine := s.lineReader()
	for {
		line, err := readLine(ctx, speaker+"> ")
		if errors.Is(err, errNoAnswer) || errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if match := speakerPrefix.FindStringSubmatch(line); match != nil {
			speaker = match[1]
			line = strings.TrimPrefix(line, match[0])
		}
		text, asReply := strings.CutPrefix(line, ">")
		text = strings.TrimSpace(text)
		if text == "" {
			continue
		}
		message := chat.Message{Chat: daemon.RehearsalGroup, Kind: chat.KindText, Text: text}
		if asReply {
			message.Quote = rehearsal.LastPost(message.Chat)
		}
		response, err := rehearsal.Say(ctx, speaker, message)
		if err != nil {
			return err
		}
		s.printBotResponse(bot.Name, response.Sent, response.Decision)
	}
}

// rehearsalSettings leaves only the rehearsed group in the settings. With --import, anyone in that group
// may call the bot, as often as they like.
func (c chatCommand) rehearsalSettings(settings config.Settings, choseBackend bool) config.Settings {
	group, err := settings.FindGroup(c.Group)
	if err != nil {
		group = config.Group{Name: "Rehearsal", Bot: settings.Bot}
	}
	if c.Import != "" {
		group.Bot.Mode = config.ModeReply
		group.Bot.Callers = nil
		group.Bot.Cooldown = 0
		group.Bot.GroupCooldown = 0
		group.Bot.HourlyCap = 0
		group.Bot.DailyCap = 0
		// Nobody's history goes to a provider that they haven't chosen.
		if !choseBackend {
			settings.Model.Backend = config.BackendNone
		}
	}
	settings.Groups = []config.Group{group}
	return settings
}

// printBotResponse prints what the bot sent in a rehearsal and, if it didn't answer, why not.
func (s *session) printBotResponse(botName string, sent []chat.Outgoing, decision control.Decision) {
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
}

// lineReader returns a function that reads a line from the terminal, or else from a script on standard input.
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
