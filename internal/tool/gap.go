package tool

import (
	"context"

	"beckon/internal/gap"
	"beckon/internal/model"
	"beckon/internal/store"
)

// recordGap is the Effect that keeps the asker's question for the owners to answer.
type recordGap struct {
	wording string
	sources
}

func (recordGap) Refusal(ctx context.Context, db store.Reader, asker Asker) (string, error) {
	hasRoom, err := gap.HasRoom(ctx, db, asker.Message.Group, asker.Message.Sender.ID)
	if err != nil {
		return "", err
	}
	if !hasRoom {
		return asker.Say().Gaps.TooMany, nil
	}
	return "", nil
}

func (e recordGap) Apply(ctx context.Context, commit Commit) (Confirmation, error) {
	asked := commit.Asker.Message
	question := gap.Question{Message: asked, Wording: e.wording, Sources: e.sources}
	return Confirmation{Text: commit.Asker.Say().Gaps.Kept}, gap.Record(ctx, commit.Tx, question, asked.Sender.ID)
}

// recordsGap reports whether an effect keeps the question for the owners.
func recordsGap(effect Effect) bool {
	_, records := effect.(recordGap)
	return records
}

type askOrganisersArguments struct {
	Question text `json:"question"`
}

func (s *Session) askOrganisers(ctx context.Context, args askOrganisersArguments) (model.ToolResult, error) {
	if err := s.checkPostable(args.Question.line()); err != nil {
		return model.ToolResult{}, err
	}
	wording, isFit := gap.Wording(args.Question.line(), s.Secrets())
	if !isFit {
		return model.ToolResult{}, badUse(`"question" must say what is asked about.`)
	}
	borrowed, err := s.sourcesOf(ctx, wording)
	if err != nil {
		return model.ToolResult{}, err
	}
	return s.stage(ctx, recordGap{wording: wording, sources: borrowed})
}
