package ingest

import (
	"context"
	"fmt"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/phrase"
	"beckon/internal/store"
	"beckon/internal/throttle"
)

// answerAll answers the group's waiting questions as the answer path would, and returns all that the bot then posts.
// With a topic, each answer awaits its asker's reply.
func (r *rig) answerAll(awaits store.Topic) []chat.Message {
	r.write(func(ctx context.Context, tx *store.Tx) error {
		for {
			q, found, err := tx.LeaseQuestion(ctx, tx.Now(), tx.Now().Add(time.Minute))
			r.must(err)
			if !found {
				return nil
			}
			r.must(tx.EndQuestion(ctx, q, store.QuestionAnswered, chat.Answered, ""))
			if q.Group != r.group {
				continue // An earlier scenario left it.
			}
			post := store.Post{Cause: fmt.Sprint(q.ID), Kind: store.PostAnswer, Chat: r.address, Quoted: q.Message}
			r.must(tx.AddPost(ctx, post, tx.Now()))
			if awaits != "" {
				question, _, err := tx.Message(ctx, q.Message)
				r.must(err)
				r.must(tx.AwaitReply(ctx, r.group, question.Sender.ID, awaits, phrase.LangEnglish, post.Cause, tx.Now()))
			}
		}
	})
	var posts []chat.Message
	for _, post := range r.takePosts() {
		if post.Kind != store.PostReaction {
			posts = append(posts, chat.Message{ID: post.ExternalID, Sender: account(), Text: post.Text})
		}
	}
	return posts
}

// hears checks that a message is accepted, and returns its answer.
func (r *rig) hears(message chat.Message) chat.Message {
	r.t.Helper()
	r.decides(chat.Queued, message)
	posts := r.answerAll("")
	if len(posts) != 1 {
		r.t.Fatalf("%q got %d posts", message.Text, len(posts))
	}
	return posts[0]
}

func TestACallThatQuotesNoPostSkipsTheCooldownOnlyAsACorrection(t *testing.T) {
	const reminder, question = "@claude remind me at 8pm to call Mum", "@claude when do we meet?"
	all := scenarios{}
	for _, c := range []struct {
		first, second string
		want          chat.Reason
	}{
		{reminder, "@claude oops, 9pm", chat.Queued},
		{reminder, "@claude lieber um neun", chat.Queued},
		{reminder, "@claude 9pm?", chat.Queued},
		{reminder, "@claude sorry, remind me at 9pm to call Mum", chat.Queued},
		{reminder, "@claude who won the match?", chat.Cooldown},
		{reminder, "@claude remind me at 9pm to feed the cat", chat.Cooldown},
		{reminder, "@claude thanks", chat.Cooldown},
		{"@claude poll: Dinner? pizza, sushi", "@claude add falafel", chat.Queued},
		{"@claude give me a shout at 8", "@claude 9:30", chat.Queued},
		{question, "@claude I meant next week", chat.Queued},
		{question, "@claude סליחה, בשבוע הבא", chat.Queued},
		{question, "@claude tell me a joke", chat.Cooldown},
		{question, "@claude nobody came, why?", chat.Cooldown},
		{question, "@claude question 2", chat.Cooldown},
	} {
		all[c.first+" then "+c.second] = func(r *rig) {
			r.bot.Cooldown = time.Hour
			r.decides(chat.Queued, r.message(dana(), c.first))
			r.decides(c.want, r.message(dana(), c.second))
		}
	}
	all.run(t)
}

func TestAFollowUpIsHeard(t *testing.T) {
	converse := func(r *rig) {
		post := r.hears(r.message(dana(), "@claude remind me to call Mum"))
		for _, text := range []string{"which day is best?", "Friday at 8", "oops, 9pm", "every week", "scrap it"} {
			post = r.hears(r.replyTo(post, dana(), text))
		}
	}
	scenarios{
		"in one conversation after another, with no cooldown": func(r *rig) {
			converse(r)
			converse(r)
		},
		"within both cooldowns, which still hold for others' fresh questions": func(r *rig) {
			r.bot.Cooldown, r.bot.GroupCooldown = time.Hour, time.Hour
			converse(r)
			done := r.botSays("Done.", "")
			r.decides(chat.GroupCooldown, r.message(omer(), "@claude and me?"))
			r.decides(chat.Queued, r.replyTo(done, omer(), "no, that was moved"))
		},
		"if it quotes its own question": func(r *rig) {
			r.bot.Cooldown = time.Hour
			question := r.decides(chat.Queued, r.message(dana(), "@claude when do we meet?"))
			r.decides(chat.Queued, r.replyTo(question, dana(), "@claude the book club, that is"))
		},
		"after a reminder that only the model understood": func(r *rig) {
			r.bot.Cooldown = time.Hour
			request := r.message(dana(), "@claude give me a shout at 8")
			r.hears(request)
			r.write(func(ctx context.Context, tx *store.Tx) error {
				stored, _, err := tx.FindMessage(ctx, r.group, request.ID, 0)
				r.must(err)
				reminder := store.Reminder{Group: r.group, Member: stored.Sender, Message: stored.ID, Due: tx.Now()}
				_, err = tx.AddReminder(ctx, reminder)
				return err
			})
			r.hears(r.message(dana(), "@claude an hour later please"))
		},
		"however often, if each is a new exchange": func(r *rig) {
			for range 2 * throttle.MaxTurns {
				r.clock.Advance(time.Hour)
				r.hears(r.replyTo(r.hears(r.message(omer(), "@claude news?")), dana(), "and why?"))
			}
		},
	}.run(t)
}

func TestFollowUpsAreNoWayToFlood(t *testing.T) {
	scenarios{
		"they can't fill the queue": func(r *rig) {
			r.bot.Cooldown = time.Hour
			post := r.hears(r.message(dana(), "@claude hello"))
			for i := range 20 {
				r.receive(r.replyTo(post, dana(), fmt.Sprint("more ", i)))
			}
			r.wantQuestions(2)
			r.decides(chat.Queued, r.message(omer(), "@claude and I?"))
		},
		"corrections run out": func(r *rig) {
			r.bot.Cooldown = time.Hour
			for range 4 {
				r.hears(r.message(dana(), "@claude oops"))
			}
			r.decides(chat.Cooldown, r.message(dana(), "@claude oops"))
		},
		"answers to the bot's questions run out": func(r *rig) {
			r.bot.Cooldown = time.Hour
			for range 1 + throttle.MaxTurns {
				r.decides(chat.Queued, r.message(dana(), "@claude I am away"))
				r.answerAll(store.TopicTime)
			}
			r.decides(chat.Cooldown, r.message(dana(), "@claude I am away"))
		},
		"the caps hold": func(r *rig) {
			r.bot.HourlyCap = 1
			r.decides(chat.HourlyCap, r.replyTo(r.hears(r.message(dana(), "@claude hello")), dana(), "oops"))
		},
	}.run(t)
}

// autoReplier stands for other bots in the group, each of which quotes every post.
type autoReplier struct {
	bots     []chat.Person
	trigger  string
	delay    time.Duration
	cooldown time.Duration
	awaits   store.Topic
}

// loop lets the bots reply until nothing more is posted, and fails if that takes too many posts.
func (a autoReplier) loop(r *rig) {
	r.bot.Cooldown = a.cooldown
	posts := []chat.Message{r.hears(r.message(owner(), "@claude hello"))}
	limit := 1 + len(a.bots)*(throttle.MaxTurns+1)
	for i := 0; i < len(posts); i++ {
		if len(posts) > limit {
			r.t.Fatalf("the loop goes on after %d posts", len(posts))
		}
		r.clock.Advance(a.delay)
		for _, bot := range a.bots {
			r.receive(r.replyTo(posts[i], bot, fmt.Sprint(a.trigger, "your ticket is ", i)))
		}
		posts = append(posts, r.answerAll(a.awaits)...)
	}
}

func TestALoopWithAnotherBotEnds(t *testing.T) {
	one, two := []chat.Person{omer()}, []chat.Person{omer(), dana()}
	scenarios{
		"quick":                autoReplier{bots: one}.loop,
		"within a cooldown":    autoReplier{bots: one, cooldown: time.Minute}.loop,
		"with the trigger":     autoReplier{bots: one, trigger: "@claude "}.loop,
		"slow":                 autoReplier{bots: one, delay: 2 * time.Hour, cooldown: time.Minute}.loop,
		"asked for each reply": autoReplier{bots: one, cooldown: time.Hour, awaits: store.TopicTime}.loop,
		"asked for each yes":   autoReplier{bots: one, cooldown: time.Hour, awaits: store.TopicApproval}.loop,
		"two of them":          autoReplier{bots: two}.loop,
		"two slow ones":        autoReplier{bots: two, delay: 90 * time.Minute}.loop,
		"and doesn't begin again under the next answer": func(r *rig) {
			autoReplier{bots: one}.loop(r)
			r.clock.Advance(30 * time.Minute)
			post := r.hears(r.message(dana(), "@claude hello"))
			r.decides(chat.LongExchange, r.replyTo(post, omer(), "I am away"))
			r.takeReply(r.address, "⏳")
			r.hears(r.replyTo(post, dana(), "and why?"))
		},
	}.run(t)
}
