package tool

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"beckon/internal/checklist"
	"beckon/internal/model"
	"beckon/internal/store"
)

// maxUnnamedRemovals is how many items one question may remove with no yes, although the asker didn't name them.
// "I got both" must work at once, and so few are easily put back.
const maxUnnamedRemovals = 2

// proposedEdit is how a change to a list waits for its yes. An item's ID stands for its words, which never change.
type proposedEdit struct {
	Title  string             `json:"title"`
	Remove []int64            `json:"remove"`
	Add    []proposedAddition `json:"add"`
}

type proposedAddition struct {
	Text       string `json:"text"`
	IsPersonal bool   `json:"personal"`
}

// stageListEdit stages an edit, or a question about it if it may be a planted attempt to empty a list.
func (s *Session) stageListEdit(ctx context.Context, edit EditList) (model.ToolResult, error) {
	var unnamed int
	for _, staged := range withEdit(listEdits(s.Effects), edit) {
		unnamed += s.countUnnamed(staged.Change.Remove)
	}
	if unnamed <= maxUnnamedRemovals || s.countUnnamed(edit.Change.Remove) == 0 {
		return s.stage(ctx, edit)
	}
	return s.stage(ctx, s.proposalToEdit(edit))
}

func (s *Session) countUnnamed(items []store.Lesson) int {
	var count int
	for _, item := range items {
		if !checklist.Names(s.Asker.Message.Words(), item.Text) {
			count++
		}
	}
	return count
}

func (s *Session) proposalToEdit(edit EditList) proposal {
	change, say := edit.Change, s.Asker.Say().Lists
	question := fmt.Sprintf(say.ConfirmRemove, change.Title, checklist.InLine(change.Remove))
	kept := proposedEdit{Title: change.Title}
	for _, item := range change.Remove {
		kept.Remove = append(kept.Remove, item.ID)
	}
	var added []string
	for _, addition := range change.Add {
		kept.Add = append(kept.Add, proposedAddition{addition.Text, addition.IsPersonal})
		added = append(added, addition.Text)
	}
	if len(added) > 0 {
		question += "\n" + fmt.Sprintf(say.ThenAdd, strings.Join(added, ", "))
	}
	written, _ := json.Marshal(kept) // Strings, numbers and bools always encode.
	return proposal{
		Effect: edit, lessons: change.Remove, question: question,
		use: store.Proposal{Tool: nameEditList, Arguments: string(written)},
	}
}

// approveListEdit stages an edit that the asker has said yes to. It removes only the items that they were shown, so
// what others have added since stays.
func (s *Session) approveListEdit(ctx context.Context, proposed store.Proposal) error {
	var kept proposedEdit
	if err := json.Unmarshal([]byte(proposed.Arguments), &kept); err != nil {
		return fmt.Errorf("read a proposed change to a list: %w", err)
	}
	change := checklist.Change{Title: kept.Title}
	for _, id := range kept.Remove {
		change.Remove = append(change.Remove, store.Lesson{ID: id})
	}
	for _, addition := range kept.Add {
		found, err := s.sourcesOfItem(ctx, addition.Text)
		if err != nil {
			return err
		}
		change.Add = append(change.Add,
			checklist.Addition{Text: addition.Text, IsPersonal: addition.IsPersonal, Sources: found})
	}
	_, err := s.stage(ctx, EditList{Change: change})
	return err
}
