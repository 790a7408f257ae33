package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"beckon/internal/config"
	"beckon/internal/control"
	"beckon/internal/phrase"
	"beckon/internal/remind"
	"beckon/internal/store"
	"beckon/internal/trigger"
	"beckon/internal/when"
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
	switch {
	case err != nil:
		return err
	case c.JSON:
		return printJSON(s.out, reminders)
	}
	rows := [][]string{{"ID", "DUE", "REPEATS", "GROUP", "FOR", "TEXT"}}
	for _, r := range reminders {
		rows = append(rows, []string{fmt.Sprint(r.ID), moment(r.Due), r.Repeats, r.Group, r.Member, r.Text})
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
	if err != nil && (!c.DryRun || c.Group != "") {
		return err
	} else if err != nil {
		listed.Bot = settings.Bot
	}
	reminder, err := c.parseReminder(listed.Bot)
	if err != nil {
		return err
	}
	if !c.DryRun {
		if reminder.ID, err = s.addReminder(ctx, listed, reminder); err != nil {
			return err
		}
	}
	line := control.NewReminder(listed.Name, reminder, reminder.Due.Location())
	if c.JSON {
		return printJSON(s.out, line)
	}
	s.printf("%s\n", printable(strings.TrimPrefix(remind.Describe(reminder, reminder.Due.Location(), phrase.LangEnglish), "#0, ")))
	return nil
}

func (c remindersAddCommand) parseReminder(bot config.Bot) (store.Reminder, error) {
	now, err := c.Now.parse(bot.Location)
	if err != nil {
		return store.Reminder{}, err
	}
	if now.IsZero() {
		now = time.Now().Truncate(time.Second)
	}
	if bot.Location != time.Local {
		now = now.In(bot.Location)
	}
	text := trigger.Strip(strings.Join(c.Text, " "), bot.Triggers)
	wanted, verdict := when.Read(text, now)
	switch verdict {
	case when.Understood:
	case when.NotAReminder:
		return store.Reminder{}, errors.New(`that doesn't ask for a reminder; write it like "remind us tomorrow at 8pm to book the court"`)
	case when.Past:
		return store.Reminder{}, errors.New("that time has passed")
	default:
		return store.Reminder{}, errors.New(`that doesn't say when clearly enough; write the time like "tomorrow at 20:00" or "in 2 hours"`)
	}
	if objection := remind.Objection(bot, wanted, phrase.English()); objection != "" {
		return store.Reminder{}, errors.New(objection)
	}
	return remind.New(wanted, phrase.For(text)), nil
}

func (s *session) addReminder(ctx context.Context, listed config.Group, reminder store.Reminder) (id int64, err error) {
	core, err := s.open(ctx)
	if err != nil {
		return 0, err
	}
	if !core.Settings.Current().MaySend(listed) {
		return 0, fmt.Errorf("%s is only observed, so no reminder can be posted there", listed.Name)
	}
	err = core.DB.Write(ctx, func(tx *store.Tx) error {
		if reminder.Group, err = tx.EnsureGroup(ctx, listed.Name, listed.Address); err == nil {
			id, err = tx.AddReminder(ctx, reminder)
		}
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
		if err == nil && !found {
			return fmt.Errorf(`there is no reminder %d; "beckon reminders" lists them`, c.ID)
		}
		tx.OnCommit(func() { s.printf("Cancelled reminder %d.\n", c.ID) })
		return err
	})
}
