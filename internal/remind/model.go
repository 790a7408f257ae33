package remind

import (
	"embed"
	"encoding/json"
	"strings"
	"time"

	"beckon/internal/calendar"
	"beckon/internal/config"
	"beckon/internal/model"
	"beckon/internal/prompts"
	"beckon/internal/store"
	"beckon/internal/transcript"
	"beckon/internal/when"
)

//go:embed prompts/*.tmpl
var templates embed.FS

// messageTokens is how much of the members' messages the model is shown, in all.
const messageTokens = 400

// promptData fills the templates.
type promptData struct {
	Now   string
	Lines []string
}

// Question builds the request that asks a model for a time which the grammar couldn't read. The messages are
// the one that asked for the reminder and any answer to "when?".
func Question(bot config.Bot, now time.Time, messages ...store.Message) (model.Request, error) {
	data := promptData{Now: now.Format("Monday 2006-01-02T15:04")}
	lines := transcript.New(bot.Name, bot.Location, messages)
	for _, m := range messages {
		data.Lines = append(data.Lines, lines.Line(m, messageTokens/len(messages)))
	}
	system, err := prompts.Fill(templates, "system.tmpl", data)
	if err != nil {
		return model.Request{}, err
	}
	prompt, err := prompts.Fill(templates, "request.tmpl", data)
	if err != nil {
		return model.Request{}, err
	}
	return model.Request{Setup: model.Setup{System: system}, Prompt: prompt}, nil
}

// ReadAnswer reads a model's answer to Question. It reports false unless that gives a well-formed time in the future.
func ReadAnswer(text string, now time.Time) (when.Reminder, bool) {
	var answer struct{ Due, Repeat, Subject string }
	// Models put words around the JSON object, so decoding starts at its brace and ignores what follows it.
	_, object, _ := strings.Cut(text, "{")
	if err := json.NewDecoder(strings.NewReader("{" + object)).Decode(&answer); err != nil {
		return when.Reminder{}, false
	}
	const layout = "2006-01-02T15:04"
	// Any seconds or zone that the model added are cut off.
	toTheMinute := answer.Due[:min(len(answer.Due), len(layout))]
	reading, err := time.Parse(layout, toTheMinute)
	if err != nil {
		return when.Reminder{}, false
	}
	repeat, err := when.ParseRepeat(answer.Repeat)
	if err != nil {
		return when.Reminder{}, false
	}
	due := calendar.Moment(reading, now.Location())
	valid := due.After(now) && due.Before(now.AddDate(when.MaxYearsAhead, 0, 0))
	return when.Reminder{Due: due, Repeat: repeat, Subject: answer.Subject}, valid
}
