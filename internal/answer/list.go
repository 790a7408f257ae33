package answer

import (
	"context"
	"fmt"
	"slices"

	"beckon/internal/checklist"
	"beckon/internal/lesson"
	"beckon/internal/store"
	"beckon/internal/tool"
)

// readListRequest recognises a request about a list that the grammar is to take.
func readListRequest(c Conversation) (checklist.Request, bool) {
	request, isRequest := checklist.Read(c.Text)
	if !isRequest {
		return checklist.Request{}, false
	}
	meant, exists := checklist.Meant(c.Lists, request.Title)
	if !c.HasTools {
		// A list that Beckon doesn't keep may be one that a member wrote in the chat.
		isInHistory := request.Action == checklist.Show && !exists && (request.Title != "" || len(c.Lists) == 0)
		return request, !isInHistory
	}
	if !request.IsCertain {
		return checklist.Request{}, false
	}
	switch request.Action {
	case checklist.Add:
		// A new title may be another name for one of the lists, as "groceries" is for "shopping".
		return request, exists || len(c.Lists) == 0
	case checklist.Remove:
		lacks := func(text string) bool {
			return !slices.ContainsFunc(meant.Items, func(item store.Lesson) bool {
				return checklist.SameItem(item.Text, text)
			})
		}
		// Only the model can tell whose entry is meant, where several members are down for the same thing.
		isShared := func(text string) bool { return len(checklist.Matching(meant.Items, text)) > 1 }
		return request, !slices.ContainsFunc(request.Items, lacks) && !slices.ContainsFunc(request.Items, isShared)
	default:
		return request, exists
	}
}

// draftList shows a list, or prepares the change that a grammar has read.
func (a *Answerer) draftList(ctx context.Context, c Conversation, request checklist.Request) (Draft, error) {
	meant, exists := checklist.Meant(c.Lists, request.Title)
	if request.Action == checklist.Show && exists {
		// The limits on a list bound the text, so it isn't cut.
		return Draft{Text: c.Bot.Prefix + meant.Show(), RepeatsLessons: meant.Items}, nil
	}
	if !exists && request.Title == "" && len(c.Lists) > 0 {
		titles, shown := checklist.Titles(c.Lists)
		return Draft{Text: c.Bot.Prefix + c.say().Lists.Which + "\n" + titles, RepeatsLessons: shown}, nil
	}
	if meant.Title == "" {
		meant.Title = c.say().Lists.Untitled
	}
	if refusal := a.listRequestRefusal(c, request, meant); refusal != "" {
		return Draft{Text: ownWords(c, refusal), IsRefusal: true, Repeats: []store.Message{c.Question}}, nil
	}
	edit := tool.EditList{Change: request.ChangeTo(meant, c.Question.Sender)}
	return a.draftEffect(ctx, c, Draft{ReadFrom: []store.Message{c.Question}}, edit)
}

// listRequestRefusal also checks the words of a removal, since the reply repeats those that it doesn't find.
func (a *Answerer) listRequestRefusal(c Conversation, request checklist.Request, meant checklist.List) string {
	asker := c.asker()
	if refusal := asker.Refusal(c.Bot.Lists); refusal != "" {
		return refusal
	}
	if len(request.Items) > lesson.MaxItems {
		return fmt.Sprintf(c.say().Lists.TooManyItems, lesson.MaxItems)
	}
	texts := append([]string{meant.Title}, request.Items...)
	if refusal := asker.ItemsRefusal(meant.Title, texts, a.Infer.Secrets()); refusal != "" {
		return refusal
	}
	if request.Action != checklist.Add && len(meant.Items) == 0 {
		return fmt.Sprintf(c.say().Lists.NoSuchList, meant.Title)
	}
	return ""
}
