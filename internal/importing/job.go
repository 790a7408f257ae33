package importing

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"beckon/internal/backfill"
	"beckon/internal/chatexport"
	"beckon/internal/config"
	"beckon/internal/store"
)

// AnswerTimeout is how long an upload is kept for a question that no one answers.
const AnswerTimeout = 10 * time.Minute

var (
	errUnanswered = errors.New("the question about the file got no answer in time; upload it again")
	errNotStored  = errors.New("the messages could not be stored; check that the disk has room, and upload the " +
		"file again. Beckon's log has the cause")
)

// Job is an upload with all that its import needs.
type Job struct {
	Upload *Upload
	Group  config.Group
	// Zone is the one that the exporting phone was in.
	Zone *time.Location

	DB  *store.DB
	Log *slog.Logger
	// Lock keeps other processes from importing meanwhile.
	Lock func(context.Context) (release func(), err error)
	// FinishErasing erases and scrubs what is due.
	FinishErasing func(context.Context) error
}

// run returns only errors that the owner may read.
func (j Job) run(ctx context.Context, progress *Background) (Report, error) {
	defer j.Upload.Discard()
	file, err := j.checkFile(ctx, progress)
	if err != nil {
		return Report{}, err
	}
	if err := j.checkChat(ctx, progress, file); err != nil {
		return Report{}, err
	}
	release, err := j.Lock(ctx)
	if err != nil {
		return Report{}, err
	}
	defer release()
	progress.update(func(s *Status) {
		s.Stage = Storing
		s.Messages = file.Count
	})
	report, err := Store(ctx, file, backfill.Importer{
		DB: j.DB, Group: j.Group, Shared: true,
		Progress: func(entries int) { progress.update(func(s *Status) { s.Handled += entries }) },
	})
	if err != nil {
		return Report{}, j.logStorageFailure(ctx, err)
	}
	j.Log.Info("imported from the dashboard", "added", report.Added)
	// A name that the import tied to a member may have earlier messages which that member has asked to be erased.
	if err := j.FinishErasing(ctx); err != nil {
		j.Log.Warn("the import is complete, but what it made due for erasure is left to the bot", "error", err)
	}
	return report, nil
}

// checkFile reads the whole upload, and asks for the order of its dates if it doesn't show that.
func (j Job) checkFile(ctx context.Context, progress *Background) (*chatexport.File, error) {
	options := chatexport.Options{Zone: j.Zone}
	file, err := chatexport.Check(ctx, j.Upload.file, j.Upload.Name, options)
	ambiguous, isAmbiguous := errors.AsType[chatexport.AmbiguousDate](err)
	if !isAmbiguous {
		return file, err
	}
	progress.update(func(s *Status) {
		s.Stage = AsksForOrder
		s.Date = ambiguous
	})
	if err := awaitAnswer(ctx, progress); err != nil {
		return nil, err
	}
	options.Order = progress.order
	return chatexport.Check(ctx, j.Upload.file, j.Upload.Name, options)
}

// checkChat asks before a file that seems to be another chat's goes into the group.
func (j Job) checkChat(ctx context.Context, progress *Background, file *chatexport.File) error {
	reason, err := OtherChat(ctx, j.DB.Reader, file, j.Group)
	if err != nil {
		return j.logStorageFailure(ctx, err)
	}
	if reason == "" {
		return nil
	}
	progress.update(func(s *Status) {
		s.Stage = AsksIfChat
		s.OtherChat = reason
	})
	return awaitAnswer(ctx, progress)
}

func awaitAnswer(ctx context.Context, progress *Background) error {
	select {
	case <-progress.answered:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(AnswerTimeout):
		return errUnanswered
	}
}

// logStorageFailure logs an error of the database, and returns one for the owner in its place.
func (j Job) logStorageFailure(ctx context.Context, err error) error {
	if ctx.Err() == nil {
		j.Log.Error("an import from the dashboard failed", "error", err)
	}
	return errNotStored
}
