// Package importing takes an export from its file to its report, for the command line and for the browser.
package importing

import (
	"context"

	"beckon/internal/backfill"
	"beckon/internal/chatexport"
	"beckon/internal/config"
	"beckon/internal/store"
)

// OtherChat says why a file seems to be the export of another chat than a group's. It returns "" if nothing does.
func OtherChat(ctx context.Context, db store.Reader, file *chatexport.File, group config.Group) (string, error) {
	names := []string{group.Name}
	// The group may have been renamed in WhatsApp since it was listed.
	room, found, err := db.Room(ctx, group.Address)
	if err != nil {
		return "", err
	}
	if found {
		names = append(names, room.Name)
	}
	return file.OtherChat(names...), nil
}

// Store adds a file's messages to the importer's group, all of them or none. The janitor should run afterwards.
func Store(ctx context.Context, file *chatexport.File, importer backfill.Importer) (Report, error) {
	result, err := importer.Import(ctx, backfill.Export{
		Senders: file.Senders, SelfChosen: file.SelfChosen, First: file.First, Last: file.Last, Entries: file.Entries(),
	})
	if err != nil {
		return Report{}, err
	}
	return Report{
		Group: importer.Group.Name, Messages: file.Count, Notices: file.Notices,
		Unread: file.Doubtful.Count, UnreadLines: append([]int{}, file.Doubtful.Numbers...),
		Pasted: file.Pasted.Count, PastedLines: append([]int{}, file.Pasted.Numbers...),
		Timers: file.Timers.Count, TimerLines: file.Timers.Numbers,
		DateOrder: file.Order, First: file.First, Last: file.Last, Report: result,
	}, nil
}
