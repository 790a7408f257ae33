package cli

import (
	"context"
	"fmt"
	"strings"
	"time"

	"beckon/internal/config"
	"beckon/internal/control"
	"beckon/internal/phrase"
	"beckon/internal/remind"
	"beckon/internal/store"
)

type remindersCommand struct {
	List   remindersListCommand   `cmd:"" default:"withargs" help:"List the reminders."`
	Add    remindersAddCommand    `cmd:"" help:"Set one, with no model."`
	Cancel remindersCancelCommand `cmd:"" help:"Cancel one."`
}

type remindersListCommand struct {
	scopeFlag
	jsonFlag
}

func (c remindersListCommand) Run(ctx context.Context, s *session) error {
	core, scope, err := c.open(ctx, s)
	if err != nil {
		return err
	}
	reminders, err := control.Reminders(ctx, core.DB.Reader, control.Groups(core.Settings.Current(), scope))
	if err != nil {
		return err
	}
	if c.JSON {
		return printJSON(s.out, reminders)
	}
	rows := [][]string{{"ID", "DUE", "REPEATS", "GROUP", "FOR", "SET BY", "TEXT"}}
	for _, r := range reminders {
		rows = append(rows, []string{
			fmt.Sprint(r.ID), formatTime(r.Due), r.Repeats, r.Group, r.Addressee(), r.Member, r.Text,
		})
	}
	return s.printTable(rows)
}

type remindersAddCommand struct {
	Text   []string     `arg:"" help:"What a member would type, such as \"remind us tomorrow at 8pm to book the court\"."`
	Group  string       `help:"A listed group's name or id (default: the only group)."`
	DryRun bool         `help:"Only show how it is read. That needs no group."`
	Now    timeArgument `help:"Read it as if it were this time. Where no timezone is set, its offset is the zone." placeholder:"TIME"`
	jsonFlag
}

func (c remindersAddCommand) Run(ctx context.Context, s *session) error {
	settings, err := config.Load(s.home, s.environ)
	if err != nil {
		return err
	}
	listed, err := settings.FindGroup(c.Group)
	if err != nil {
		needsGroup := !c.DryRun || c.Group != ""
		if needsGroup {
			return err
		}
		listed.Bot = settings.Bot
	}
	reminder, err := c.parseReminder(listed.Bot)
	if err != nil {
		return err
	}
	if !c.DryRun {
		reminder.ID, err = s.addReminder(ctx, listed, reminder)
		if err != nil {
			return err
		}
	}
	zone := reminder.Due.Location()
	if c.JSON {
		return printJSON(s.out, control.NewReminder(listed.Name, reminder, zone))
	}
	description := remind.Describe(reminder, zone, phrase.LangEnglish)
	// In a dry run the reminder has no number.
	description = strings.TrimPrefix(description, "#0, ")
	s.printf("%s\n", printable(description))
	return nil
}

// parseReminder reads the command's text at the time that --now gives, or else at the present.
func (c remindersAddCommand) parseReminder(bot config.Bot) (store.Reminder, error) {
	now, err := c.Now.parse(bot.Location)
	if err != nil {
		return store.Reminder{}, err
	}
	if now.IsZero() {
		now = time.Now().Truncate(time.Second)
	}
	// Where no timezone is set, the offset that was given with --now stays in force.
	if bot.Location != time.Local {
		now = now.In(bot.Location)
	}
	return control.ReadReminder(strings.Join(c.Text, " "), bot, now)
}

// addReminder stores a reminder for a listed group, and returns its number.
func (s *session) addReminder(ctx context.Context, listed config.Group, reminder store.Reminder) (int64, error) {
	core, err := s.open(ctx)
	if err != nil {
		return 0, err
	}
	var id int64
	err = core.DB.Write(ctx, func(tx *store.Tx) (err error) {
		id, err = control.AddReminder(ctx, tx, core.Settings.Current(), listed, reminder)
		return err
	})
	return id, err
}

type remindersCancelCommand struct {
	ID int64 `arg:"" help:"Its number in the list."`
}

func (c remindersCancelCommand) Run(ctx context.Context, s *session) error {
	core, err := s.open(ctx)
	if err != nil {
		return err
	}
	return core.DB.Write(ctx, func(tx *store.Tx) error {
		found, err := tx.CancelReminder(ctx, c.ID)
		if err != nil {
			return err
		}
		if !found {
			return fmt.Errorf(`there is no reminder %d; "beckon reminders" lists them`, c.ID)
		}
		tx.OnCommit(func() { s.printf("Cancelled reminder %d.\n", c.ID) })
		return nil
	})
}
