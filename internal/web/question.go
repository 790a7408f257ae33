package web

import (
	"net/http"
	"net/url"
	"strconv"

	"beckon/internal/control"
	"beckon/internal/store"
)

// questionPage shows one question whole.
type questionPage struct {
	frame
	Question control.WholeQuestion
	// IsFound is false once the record has been pruned or erased, which may happen while the page is open.
	IsFound bool
}

func (s *Server) handleQuestion(w http.ResponseWriter, r *http.Request, f frame) error {
	id, err := strconv.ParseInt(r.PathValue("id"), 10, 64)
	if err != nil {
		return refusal{http.StatusBadRequest, "That question's number can't be read."}
	}
	group := f.Group.StoredGroup
	question, found, err := control.ReadWholeQuestion(r.Context(), s.DB.Reader, group, store.DecisionID(id))
	if err != nil {
		return err
	}
	f.Title = "Question"
	return sendPage(w, http.StatusOK, "question", questionPage{frame: f, Question: question, IsFound: found})
}

// HistoryAddress opens a message among its neighbours. It is empty if the message's group has no tab.
func (p questionPage) HistoryAddress(m store.Message) string {
	for _, t := range p.Tabs {
		if t.ID == m.Group {
			return "/history?" + url.Values{"group": {t.Key}, "at": {strconv.FormatInt(int64(m.ID), 10)}}.Encode()
		}
	}
	return ""
}

// PromptTokens counts all that the model read, whether or not it came from a cache.
func (p questionPage) PromptTokens() int {
	cost := p.Question.Cost
	return cost.InputTokens + cost.CacheReadTokens + cost.CacheWriteTokens
}

// ReplyLabel says what kind of post a reply is.
func (questionPage) ReplyLabel(reply store.Reply) string {
	switch reply.Kind {
	case store.PostConfirmation:
		return "Confirmation"
	case store.PostRemark:
		return "Remark, such as an apology"
	case store.PostReminder:
		return "Reminder"
	case store.PostPoll, store.PostMultiPoll:
		return "Poll"
	case store.PostReaction:
		return "Reaction"
	default:
		return "Answer"
	}
}

// WhyNoText explains a reply of which the history has no copy.
func (questionPage) WhyNoText(reply store.Reply) string {
	switch reply.End {
	case store.PostSent:
		return "It was sent. Its text isn't kept."
	case store.PostFailed:
		return "It could not be delivered."
	case store.PostDropped:
		return "It was dropped before it was sent."
	default:
		return "It waits to be sent, and shows here once it has been."
	}
}
