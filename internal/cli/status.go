package cli

import (
	"context"
	"fmt"
	"strings"
	"time"

	"beckon/internal/backup"
	"beckon/internal/config"
	"beckon/internal/control"
	"beckon/internal/model"
	"beckon/internal/setup"
)

type statusCommand struct{ jsonFlag }

func (c statusCommand) Run(ctx context.Context, s *session) error {
	core, err := s.open(ctx)
	if err != nil {
		return err
	}
	running, err := core.Running()
	if err != nil {
		return err
	}
	status, err := control.ReadStatus(ctx, core.DB.Reader, core.Settings.Current(), running)
	if err != nil {
		return err
	}
	status.SettingUp, err = setup.IsAwaited(s.home)
	if err != nil {
		return err
	}
	status.Backup = backup.ReadStatus(s.home, core.Settings.Current(), core.DB.Now())
	if c.JSON {
		return printJSON(s.out, status)
	}
	rows := [][]string{{"Bot", describeBot(status)}}
	if status.Link.Enabled {
		rows = append(rows, []string{"WhatsApp", describeLink(status.Link)})
	}
	if status.Phone.Enabled {
		rows = append(rows, []string{"Phone", describeFeed(status.Phone)})
	}
	rows = append(rows, []string{"Model", describeModel(status.Model)})
	if status.Rebuild != nil {
		rows = append(rows, []string{"Index", describeRebuild(status.Rebuild.Percent, status.Running)})
	}
	if status.Backup != nil {
		rows = append(rows, []string{"Backup", describeBackup(*status.Backup)})
	}
	for _, group := range status.Groups {
		rows = append(rows, []string{"Group", describeGroup(group)})
	}
	if len(status.Groups) == 0 {
		rows = append(rows, []string{"Groups", `none is listed; see "beckon groups"`})
	}
	return s.printTable(rows)
}

func describeBot(status control.Status) string {
	text := "not running"
	if status.SettingUp {
		text = `waiting for the set-up to be finished, and answering nobody (see "beckon setup")`
	} else if status.Running {
		text = "running since " + formatTime(status.Started)
	}
	if status.Off {
		text += `, switched off in every group (see "beckon on")`
	}
	return text
}

func describeLink(link control.LinkStatus) string {
	text := strings.ReplaceAll(string(link.State), "_", " ")
	if !link.Since.IsZero() {
		text += " since " + formatTime(link.Since)
	}
	if link.Number != "" {
		text += ", " + link.Number
	}
	return text + ". " + link.Cause + " " + link.Remedy
}

func describeFeed(feed control.FeedStatus) string {
	text := "no post yet"
	if !feed.LastPost.IsZero() {
		text = fmt.Sprintf("last post %s ago", time.Duration(feed.AgeSeconds)*time.Second)
	}
	if feed.Quiet {
		text += ", which is too long: check Tasker and the phone's battery settings"
	}
	for _, count := range feed.Posts {
		text += fmt.Sprintf("; %s %d", strings.ReplaceAll(string(count.Outcome), "_", " "), count.Count)
	}
	return text
}

func describeModel(status control.ModelStatus) string {
	text := fmt.Sprintf("%s through %s, $%.2f spent today", status.Name, status.Backend, status.SpentToday)
	if status.DailyBudget > 0 {
		text += " of " + model.FormatDollars(status.DailyBudget)
	}
	switch {
	case status.LastCall.IsZero():
		return text + ", not called yet"
	case status.Fault != "":
		return fmt.Sprintf("%s, failed at %s: %s", text, formatTime(status.LastCall), status.Cause)
	}
	return text + ", last answered at " + formatTime(status.LastCall)
}

func describeBackup(status control.BackupStatus) string {
	text := "none yet in " + status.Dir
	if !status.Last.IsZero() {
		text = fmt.Sprintf("last made at %s, %s", formatTime(status.Last), status.File)
	}
	if status.Failure != "" {
		return text + "; the last try failed: " + status.Failure
	}
	if status.Due {
		return text + "; one is due"
	}
	return text
}

func describeGroup(group control.GroupStatus) string {
	state := string(group.Mode)
	if group.Off {
		state = "off"
	}
	if !group.OffUntil.IsZero() {
		state += " until " + formatTime(group.OffUntil)
	}
	if group.OffBy != "" {
		state += " by " + group.OffBy
	}
	for _, mute := range group.Muted {
		state += ", " + mute.Name + " muted"
	}
	text := fmt.Sprintf("%s (%s): %d messages; replies %s this hour, %s today; %d waiting",
		group.Name, state, group.Messages, control.FormatAgainstCap(group.RepliesThisHour, group.HourlyCap),
		control.FormatAgainstCap(group.RepliesToday, group.DailyCap), group.Waiting)
	if group.NotAMember {
		text += "; silent, because this number was not in the group when last connected"
	}
	if group.AdminsOnly && group.Mode != config.ModeObserve {
		text += "; silent, because only admins may post there and this number is not an admin"
	}
	return text
}
