package tool

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/document"
	"beckon/internal/library"
	"beckon/internal/phrase"
	"beckon/internal/store"
)

// proposalLearn stands in a proposal where a tool's name would. No model can ask for a file to be learned.
const proposalLearn = "learn_document"

// LearnDocument is the Effect that makes a file one of a group's documents.
type LearnDocument struct {
	// Upload has its Group and its Name from the start, and its ID once the passages are stored.
	Upload library.Upload
	// File is the message that the file came with, which may be the asker's own.
	File store.Message
	// IsDirect means that an owner asked in their direct chat. The document then has no author and no source.
	IsDirect bool
	// Approved is the ID of someone else's document that the asker has agreed to replace, or zero.
	Approved int64
}

// proposedLearning is what a proposal keeps of a LearnDocument.
type proposedLearning struct {
	File     chat.MessageID `json:"file"`
	Replaces int64          `json:"replaces"`
}

// Sources has the file's message.
func (e LearnDocument) Sources() []store.Message { return []store.Message{e.File} }

// RefusalToRead says why the file may not even be read for the asker, or is empty.
func (e LearnDocument) RefusalToRead(ctx context.Context, db store.Reader, asker Asker) (string, error) {
	// The setting is about teaching in the group's own chat.
	if e.IsDirect {
		return asker.Refusal(config.Owners), nil
	}
	if refusal := asker.Refusal(asker.Bot.Notes); refusal != "" {
		return refusal, nil
	}
	optedOut, err := db.IsOptedOut(ctx, e.File.Group, e.File.Sender.ID)
	if err != nil {
		return "", err
	}
	if optedOut {
		return asker.Say().Documents.OptedOut, nil
	}
	return "", nil
}

// Refusal checks the asker's rights, the group's limit, and whose document would be replaced.
func (e LearnDocument) Refusal(ctx context.Context, db store.Reader, asker Asker) (string, error) {
	refusal, err := e.RefusalToRead(ctx, db, asker)
	if err != nil {
		return "", err
	}
	if refusal != "" {
		return refusal, nil
	}
	earlier, needsYes, err := e.earlierVersion(ctx, db, asker)
	if errors.Is(err, document.ErrTooMany) {
		return library.Explain(err, asker.Say()), nil
	}
	if err != nil {
		return "", err
	}
	say := asker.Say()
	switch {
	case earlier.ByOrganiser && !asker.IsOrganiser():
		return fmt.Sprintf(say.Documents.Protected, fmt.Sprint("#", earlier.ID)), nil
	case needsYes:
		remove := fmt.Sprintf("!%s %d", say.Commands.Verbs[phrase.VerbUnlearn][0], earlier.ID)
		return fmt.Sprintf(say.Documents.RemoveFirst, remove, fmt.Sprint("#", earlier.ID)), nil
	}
	return "", nil
}

// earlierVersion returns the document that would be replaced, or zero, and whether that needs the asker's yes.
func (e LearnDocument) earlierVersion(
	ctx context.Context, db store.Reader, asker Asker,
) (earlier store.Lesson, needsYes bool, err error) {
	earlier, err = library.Replaces(ctx, db, e.Upload.Group, e.Upload.Name)
	if err != nil {
		return store.Lesson{}, false, err
	}
	// One without an author came from an owner, at the command line or in their direct chat.
	isOwn := earlier.Author.ID == asker.Message.Sender.ID || earlier.Author.ID == 0 && asker.IsOwner
	return earlier, earlier.ID != 0 && !isOwn && earlier.ID != e.Approved, nil
}

// Proposal returns the effect that asks for the asker's yes, if this one needs that and may otherwise be made.
// It returns nil if not.
func (e LearnDocument) Proposal(ctx context.Context, db store.Reader, asker Asker) (Effect, error) {
	earlier, needsYes, err := e.earlierVersion(ctx, db, asker)
	if errors.Is(err, document.ErrTooMany) {
		return nil, nil // Refusal says so.
	}
	if err != nil {
		return nil, err
	}
	// A direct chat can't take a yes.
	if !needsYes || e.IsDirect {
		return nil, nil
	}
	e.Approved = earlier.ID
	return learnProposal{LearnDocument: e, earlier: earlier}, nil
}

// Apply publishes the upload.
func (e LearnDocument) Apply(ctx context.Context, commit Commit) (Confirmation, error) {
	asker := commit.Asker
	taught := store.Lesson{ByOrganiser: asker.IsOrganiser(), Lang: asker.Lang}
	var madeFrom []store.Message
	if !e.IsDirect {
		taught.Author, taught.Request = asker.Message.Sender, asker.Message.ID
		madeFrom = e.Sources()
	}
	learned, err := library.Publish(ctx, commit.Tx, e.Upload, taught, madeFrom)
	if err != nil {
		return Confirmation{}, err
	}
	say := asker.Say().Documents
	confirmation := Confirmation{
		Text:    fmt.Sprintf(say.Learned, library.Describe(learned.Document, asker.zone(), say)),
		Lessons: []store.Lesson{learned.Lesson},
	}
	if learned.Replaced.ID != 0 {
		earlier := library.Describe(store.Document{Lesson: learned.Replaced}, asker.zone(), say)
		confirmation.Text += "\n" + fmt.Sprintf(say.Replaced, earlier)
		confirmation.Lessons = append(confirmation.Lessons, learned.Replaced)
	}
	disappears := !e.IsDirect && (!e.File.Expires.IsZero() || !asker.Message.Expires.IsZero())
	if disappears || asker.Bot.Retention > 0 {
		confirmation.Text += "\n" + say.Outlives
	}
	return confirmation, nil
}

// learnProposal is the Effect that asks before someone else's document is replaced. It is refused whenever the
// replacement itself would be.
type learnProposal struct {
	LearnDocument
	earlier store.Lesson
}

// Apply changes nothing but what the bot awaits. The file is fetched again after the yes.
func (p learnProposal) Apply(_ context.Context, commit Commit) (Confirmation, error) {
	arguments, _ := json.Marshal(proposedLearning{File: p.File.ID, Replaces: p.earlier.ID}) // Numbers always encode.
	say := commit.Asker.Say().Documents
	earlier := library.Describe(store.Document{Lesson: p.earlier}, commit.Asker.zone(), say)
	return Confirmation{
		Text:      fmt.Sprintf(say.ConfirmReplace, earlier),
		Lessons:   []store.Lesson{p.earlier},
		Repeats:   p.Sources(),
		Awaits:    store.TopicApproval,
		Proposals: []store.Proposal{{Tool: proposalLearn, Arguments: string(arguments)}},
	}, nil
}

// IsLearning reports whether a proposal is to learn a file.
func IsLearning(proposed store.Proposal) bool { return proposed.Tool == proposalLearn }

// ApprovedLearning returns the effect that the asker has said yes to. Its File is zero if that has been erased.
func ApprovedLearning(ctx context.Context, db store.Reader, proposed store.Proposal) (LearnDocument, error) {
	var arguments proposedLearning
	if err := json.Unmarshal([]byte(proposed.Arguments), &arguments); err != nil {
		return LearnDocument{}, fmt.Errorf("read a proposed document: %w", err)
	}
	file, _, err := db.Message(ctx, arguments.File)
	return LearnDocument{File: file, Approved: arguments.Replaces}, err
}
