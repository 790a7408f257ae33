package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/daemon"
)

const maxLineBytes = 1 << 20

type chatCommand struct {
	Group string `help:"Rehearse with this group's settings (default: the only group, else the general ones)."`
}

// speakerPrefix is a name of up to three words, and so never a trigger, a command or a link.
var speakerPrefix = regexp.MustCompile(`^(\pL[\pL\pM\d'-]*(?: \pL[\pL\pM\d'-]*){0,2}):(?:\s+|$)`)

func (c chatCommand) Run(ctx context.Context, s *session) (err error) {
	core, err := s.open(ctx)
	if err != nil {
		return err
	}
	if _, err := core.Settings.Current().FindGroup(c.Group); err != nil && c.Group != "" {
		return err
	}
	room, err := core.Rehearse(ctx, c.room)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, room.Close()) }()

	bot := c.room(core.Settings.Current()).Bot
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
		if err := s.rehearse(ctx, room, bot.Name, speaker, text, asReply); err != nil {
			return err
		}
	}
}

func (c chatCommand) room(settings *config.Settings) config.Group {
	group, err := settings.FindGroup(c.Group)
	if err != nil {
		return config.Group{Name: "Rehearsal", Bot: settings.Bot}
	}
	return group
}

func (s *session) rehearse(ctx context.Context, room *daemon.Rehearsal, botName, speaker, text string, asReply bool) error {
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
		s.printf("  (%s)\n", explain(decision))
	}
	return nil
}

// lineReader reads from a person at a terminal, or else from a script on standard input.
func (s *session) lineReader() func(ctx context.Context, prompt string) (string, error) {
	if s.interactive() {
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
