package web

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"beckon/internal/chat"
	"beckon/internal/control"
	"beckon/internal/throttle"
)

func (s *Server) handleMetrics(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	settings := s.Settings.Current()
	now := time.Now()
	status, err := s.readStatus(ctx, settings)
	if err != nil {
		return err
	}
	var e exposition
	e.addStatus(status, status.Health().WithStorage(s.storageError(ctx)))
	e.add("settings_broken", "1 if an edit of the settings didn't take.", "", oneIf(s.SettingsError() != nil))
	for i, listed := range settings.Groups {
		id, err := control.StoredGroupID(ctx, s.DB.Reader, listed)
		if err != nil {
			return err
		}
		if id < 0 {
			continue // A group has no ID until its first message.
		}
		today, err := s.readDay(ctx, id, throttle.DayStart(now, listed.Bot.Location))
		if err != nil {
			return err
		}
		e.addGroup(id, status.Groups[i], today)
	}
	w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
	e.write(w)
	return nil
}

// readDay adds up a group's answers, failures and cost since dayStart.
func (s *Server) readDay(ctx context.Context, group chat.GroupID, dayStart time.Time) (control.Day, error) {
	outcomes, err := s.DB.Outcomes(ctx, group, dayStart)
	if err != nil {
		return control.Day{}, err
	}
	var day control.Day
	for _, outcome := range outcomes {
		day.Count(outcome)
	}
	day.Cost, err = s.DB.Spent(ctx, group, dayStart)
	if err != nil {
		return control.Day{}, err
	}
	return day, nil
}

func (e *exposition) addStatus(status control.Status, health control.Health) {
	e.add("healthy", "1 if /healthz answers 200.", "", oneIf(health.OK))
	parts := []struct {
		name string
		control.Condition
	}{
		{"bot", health.Bot}, {"link", health.Link}, {"phone", health.Phone}, {"model", health.Model},
		{"storage", health.Storage},
	}
	for _, part := range parts {
		e.add("part_healthy", "1 if the part is well or unused.", fmt.Sprintf("part=%q", part.name), oneIf(part.OK))
		labels := fmt.Sprintf("part=%q,state=%q", part.name, part.State)
		e.add("part_state", "Always 1; the label is the part's state.", labels, 1)
	}
	const groups = "Listed groups in which the bot is on, and in which it is off or paused."
	e.add("groups", groups, `state="on"`, float64(status.GroupsOn()))
	e.add("groups", groups, `state="off"`, float64(len(status.Groups)-status.GroupsOn()))
	e.addTime("start", "When the running bot started.", status.Started)
	e.addTime("phone_last_post", "When the phone last posted.", status.Phone.LastPost)
	for _, notifications := range status.Phone.Posts {
		labels := fmt.Sprintf("outcome=%q", notifications.Outcome)
		e.add("phone_posts_total", "The phone's posts by outcome.", labels, float64(notifications.Count))
	}
	e.addTime("model_last_call", "When the model was last called.", status.Model.LastCall)
	e.add("spent_today_usd", "What model calls have cost today.", "", status.Model.SpentToday)
	e.add("daily_budget_usd", "The day's budget, or 0 for none.", "", status.Model.DailyBudget)
}

func (e *exposition) addGroup(id chat.GroupID, status control.GroupStatus, today control.Day) {
	group := fmt.Sprintf(`group="%d"`, id)
	e.add("group_messages", "People's stored messages.", group, float64(status.Messages))
	e.add("group_off", "1 if the bot is off or paused in the group.", group, oneIf(status.Off))
	e.add("group_muted_members", "Members whose calls are ignored.", group, float64(len(status.Muted)))
	e.add("group_questions_waiting", "Questions that wait for an answer.", group, float64(status.Waiting))
	const used, limit = "Replies that count toward a cap.", "The cap on replies, or 0 for none."
	e.add("group_cap_used", used, group+`,period="hour"`, float64(status.RepliesThisHour))
	e.add("group_cap_used", used, group+`,period="day"`, float64(status.RepliesToday))
	e.add("group_cap", limit, group+`,period="hour"`, float64(status.HourlyCap))
	e.add("group_cap", limit, group+`,period="day"`, float64(status.DailyCap))
	e.add("group_answers_today", "Today's questions whose answer was sent.", group, float64(today.Answers))
	e.add("group_failures_today", "Questions on which the model failed today.", group, float64(today.Failures))
	e.add("group_spent_today_usd", "What the group's model calls have cost today.", group, today.Cost)
	if len(today.Waits) > 0 {
		median, p95 := today.Waits.Quantile(0.5), today.Waits.Quantile(0.95)
		e.add("group_answer_median_seconds", "The median wait for today's answers.", group, median.Seconds())
		e.add("group_answer_p95_seconds", "The 95th percentile of that wait.", group, p95.Seconds())
	}
}
