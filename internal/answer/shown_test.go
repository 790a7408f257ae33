//go:build !race

package answer

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/chatexport"
	"beckon/internal/model"
	"beckon/internal/store"
)

const (
	publicSets = "../../../shared/data/recall"
	// sampleStep is how many questions each one in the ordinary run stands for.
	sampleStep = 10
)

// labelledQuestion has the texts of the messages that answer it.
type labelledQuestion struct {
	Text     string   `json:"q"`
	Evidence []string `json:"evidence"`
}

// It asks a sample of the questions. To ask them all: go test -v -run EvidenceIsShown ./internal/answer -args all
func TestTheEvidenceIsShownInTheFirstRequest(t *testing.T) {
	if _, err := os.Stat(publicSets); err != nil {
		t.Skipf("the public data may not be copied into the project, and is not in %s", publicSets)
	}
	step := sampleStep
	if slices.Contains(flag.Args(), "all") {
		step = 1
	}
	for _, set := range []struct {
		name  string
		chats []string
		// floor is a little below the lower of the sample's share and that of all questions.
		floor float64
	}{
		{"friends", []string{"friends"}, 0.60},
		{"molweni", []string{"molweni"}, 0.90},
		{"irc", []string{"irc"}, 0.94},
		{"LoCoMo", []string{"conv26", "conv30", "conv41", "conv42", "conv43"}, 0.87},
	} {
		t.Run(set.name, func(t *testing.T) {
			r := newRig(t)
			var shown float64
			for _, name := range set.chats {
				group := r.loadPublicChat(name)
				for questions := range slices.Chunk(r.readPublicQuestions(name), step) {
					shown += r.shareOfEvidenceShown(group, questions[0])
				}
			}
			var tokens int
			for _, request := range r.requests {
				tokens += model.Tokens(request.System+request.Prompt) + model.ToolTokens(request.Toolbox.Tools)
			}
			share := shown / float64(len(r.requests))
			t.Logf("%s: %.3f over %d questions of %d tokens", set.name, share, len(r.requests), tokens/len(r.requests))
			if share < set.floor {
				t.Errorf("%.3f of the evidence is shown, want %.2f", share, set.floor)
			}
		})
	}
}

// loadPublicChat stores a chat export as a group of its own.
func (r *rig) loadPublicChat(name string) chat.GroupID {
	ctx := r.t.Context()
	options := chatexport.Options{Order: "dmy", Zone: time.UTC}
	file, err := chatexport.Open(ctx, filepath.Join(publicSets, name+".txt"), options)
	r.must(err)
	defer file.Close()
	var group chat.GroupID
	r.write(func(tx *store.Tx) error {
		group, err = tx.EnsureGroup(ctx, name, "")
		r.must(err)
		for entry, err := range file.Entries() {
			r.must(err)
			sender, err := tx.EnsureMember(ctx, chat.Person{LID: entry.Sender.Name, Name: entry.Sender.Name})
			r.must(err)
			r.said++
			_, err = tx.AddMessage(ctx, store.Message{
				Group: group, Sender: sender, ExternalID: strconv.Itoa(r.said), Time: entry.Time,
				Kind: chat.KindText, Text: entry.Text,
			})
			r.must(err)
		}
		return nil
	})
	return group
}

func (r *rig) readPublicQuestions(name string) []labelledQuestion {
	lines, err := os.ReadFile(filepath.Join(publicSets, name+".questions.jsonl"))
	r.must(err)
	var questions []labelledQuestion
	for line := range strings.Lines(string(lines)) {
		var question labelledQuestion
		r.must(json.Unmarshal([]byte(line), &question))
		questions = append(questions, question)
	}
	return questions
}

// shareOfEvidenceShown asks a question as "beckon ask" does. Only a message that is shown uncut counts.
func (r *rig) shareOfEvidenceShown(group chat.GroupID, question labelledQuestion) float64 {
	_, err := r.Ask(r.t.Context(), r.Infer.Settings.Current().Bot, group, question.Text)
	r.must(err)
	var shown float64
	for _, text := range question.Evidence {
		encoded, err := json.Marshal(text)
		r.must(err)
		if strings.Contains(r.lastPrompt(), `"text":`+string(encoded)) {
			shown++
		}
	}
	return shown / float64(len(question.Evidence))
}
