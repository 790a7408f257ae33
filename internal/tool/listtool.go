package tool

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"beckon/internal/checklist"
	"beckon/internal/lesson"
	"beckon/internal/model"
	"beckon/internal/store"
)

type editListArguments struct {
	Title    text `json:"title"`
	Add      list `json:"add"`
	Remove   list `json:"remove"`
	Personal flag `json:"personal"`
}

func (s *Session) editList(ctx context.Context, args editListArguments) (model.ToolResult, error) {
	if reason := s.Asker.Refusal(s.Asker.Bot.Lists); reason != "" {
		return model.ToolResult{}, refusal(reason)
	}
	title, added, removed := lesson.OneLine(args.Title.line()), args.Add.lines(), args.Remove.lines()
	if title == "" || len(added)+len(removed) == 0 {
		return model.ToolResult{}, badUse(`Give a "title", and items to "add" or to "remove".`)
	}
	if len(added) > lesson.MaxItems || len(removed) > lesson.MaxItems {
		return model.ToolResult{}, refusal(fmt.Sprintf(s.Asker.Say().Lists.TooManyItems, lesson.MaxItems))
	}
	if reason := s.Asker.ItemsRefusal(title, added, s.Secrets()); reason != "" {
		return model.ToolResult{}, refusal(reason)
	}
	lists, err := ReadLists(ctx, s.History.DB, s.History.Group)
	if err != nil {
		return model.ToolResult{}, err
	}
	current, _ := checklist.Meant(lists, title)
	change := s.stagedChange(current.Title)
	if change, err = s.withRemovals(change, current, removed, bool(args.Personal)); err != nil {
		return model.ToolResult{}, err
	}
	if change, err = s.withAdditions(ctx, change, current, added, bool(args.Personal)); err != nil {
		return model.ToolResult{}, err
	}
	result, err := s.stageListEdit(ctx, EditList{Change: change})
	if err != nil {
		return model.ToolResult{}, err
	}
	if s.addsAnothersItem(current.After(change, s.Asker.Message.Sender)) {
		result.Text += ` Another member had added some of those already. If the asker signs up too, use "personal".`
	}
	return result, nil
}

// stagedChange returns what this question has changed of a list so far, since a second use adds to the first.
func (s *Session) stagedChange(title string) checklist.Change {
	for _, edit := range listEdits(s.Effects) {
		if checklist.SameTitle(edit.Change.Title, title) {
			return edit.Change
		}
	}
	return checklist.Change{Title: title}
}

// withRemovals finds the items to remove. If one is unknown, the model is told so, and nothing of the use is done.
func (s *Session) withRemovals(
	change checklist.Change, current checklist.List, texts []string, isPersonal bool,
) (checklist.Change, error) {
	items, whose := current.Items, "on that list"
	if isPersonal {
		items, whose = checklist.AddedBy(items, s.Asker.Message.Sender), "among the asker's own on that list"
	}
	var unknown []string
	for _, text := range texts {
		if change.Withdraw(text) && !slices.ContainsFunc(items, isItem(text)) {
			continue
		}
		matching := checklist.Matching(items, text)
		if len(matching) == 0 {
			unknown = append(unknown, text)
		}
		change.AlsoRemove(matching)
	}
	if len(unknown) == 0 {
		return change, nil
	}
	if len(current.Items) == 0 {
		return checklist.Change{}, badUse("Nothing was done: there is no such list. Mend that, or tell the asker.")
	}
	names, _ := json.Marshal(unknown) // Strings always encode.
	likeliestFirst := checklist.ByUsefulness([]checklist.List{current}, strings.Join(unknown, " "))[0]
	line := s.showList(likeliestFirst, s.roomForResult())
	return checklist.Change{}, badUse(fmt.Sprintf(
		"Nothing of that was done: %s names no one item %s. Mend it, or tell the asker.\n%s", names, whose, line))
}

func isItem(text string) func(store.Lesson) bool {
	return func(item store.Lesson) bool { return checklist.SameItem(item.Text, text) }
}

func (s *Session) withAdditions(
	ctx context.Context, change checklist.Change, current checklist.List, texts []string, isPersonal bool,
) (checklist.Change, error) {
	var ofTitle sources
	if len(current.Items) == 0 {
		var err error
		if ofTitle, err = s.sourcesOf(ctx, change.Title); err != nil {
			return checklist.Change{}, err
		}
	}
	for _, text := range texts {
		found, err := s.sourcesOfItem(ctx, text)
		if err != nil {
			return checklist.Change{}, err
		}
		// Withdraw also copies the additions, so the staged change stays as it is if this use is refused.
		change.Withdraw(text)
		change.Add = append(change.Add, checklist.Addition{
			Text: lesson.OneLine(text), IsPersonal: isPersonal, Sources: appendNew(found, ofTitle),
		})
	}
	return change, nil
}

// sourcesOfItem adds to sourcesOf, for which an item is mostly too short. One that the asker didn't write comes from
// another item that is the same, or else from the message that they quote, or else from the latest that has its words.
func (s *Session) sourcesOfItem(ctx context.Context, item string) (sources, error) {
	found, err := s.sourcesOf(ctx, item)
	if err != nil {
		return nil, err
	}
	request := s.Asker.Message
	if checklist.Names(request.Words(), item) {
		return found, nil
	}
	if place := slices.IndexFunc(s.Lessons, isItem(item)); place >= 0 {
		behind, err := s.History.DB.LessonSources(ctx, s.Lessons[place].ID)
		return appendNew(found, behind), err
	}
	naming := slices.DeleteFunc(slices.Clone(s.Shown), func(m store.Message) bool {
		return !checklist.Names(m.Words(), item)
	})
	if len(naming) == 0 {
		return found, nil
	}
	source := slices.MaxFunc(naming, func(a, b store.Message) int { return a.Position().Compare(b.Position()) })
	if place := slices.IndexFunc(naming, func(m store.Message) bool { return m.ID == request.Quoted }); place >= 0 {
		source = naming[place]
	}
	return appendNew(found, []store.Message{source}), nil
}

func (s *Session) addsAnothersItem(outcome checklist.Outcome) bool {
	return slices.ContainsFunc(outcome.AlreadyThere, func(item store.Lesson) bool {
		return item.Author.ID != s.Asker.Message.Sender.ID
	})
}

// listEdits returns the edits of lists among some effects, those that wait for a yes too.
func listEdits(effects []Effect) []EditList {
	var edits []EditList
	for _, effect := range effects {
		if edit, isEdit := withoutProposal(effect).(EditList); isEdit {
			edits = append(edits, edit)
		}
	}
	return edits
}

// editSameList reports whether two effects are for one list.
func editSameList(a, b Effect) bool {
	edits := listEdits([]Effect{a, b})
	return len(edits) == 2 && checklist.SameTitle(edits[0].Change.Title, edits[1].Change.Title)
}

// withEdit puts an edit in the place of the one for its list, or else last.
func withEdit(edits []EditList, edit EditList) []EditList {
	place := slices.IndexFunc(edits, func(staged EditList) bool { return editSameList(staged, edit) })
	if place < 0 {
		return append(edits, edit)
	}
	edits[place] = edit
	return edits
}
