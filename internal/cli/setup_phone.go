package cli

import (
	"context"
	"net"
	"slices"
	"time"

	"beckon/internal/chat"
	"beckon/internal/control"
	"beckon/internal/daemon"
	"beckon/internal/phrase"
	"beckon/internal/setup"
	"beckon/internal/store"
)

// setUpPhone asks for the address of the phone that sends notifications, and for the group's name.
func (s *session) setUpPhone(ctx context.Context) error {
	s.printf("\nAn Android phone on this network will post the group's notifications here, and Beckon needs its "+
		"address.\n%s\n", setup.PhoneAddressAdvice)
	allowed := setup.ChosenPhoneAddresses(s.core.Settings)
	err := s.ask(ctx, "The phone's address", allowed, func(answer string) error {
		addresses, err := setup.ParsePhoneAddresses(answer)
		if err != nil {
			return err
		}
		return setup.AllowPhones(s.home, s.core.Settings, addresses)
	})
	if err != nil {
		return err
	}
	return s.ask(ctx, "The group's name, exactly as WhatsApp shows it", "", func(typed string) error {
		return s.addPhoneGroup(ctx, typed)
	})
}

// addPhoneGroup lists a group by its name alone.
func (s *session) addPhoneGroup(ctx context.Context, typed string) error {
	name, err := setup.ParsePhoneGroup(typed)
	if err != nil {
		return err
	}
	added, err := s.groupList().AddByName(ctx, name)
	if err != nil {
		return err
	}
	s.printAdded(added, store.Room{})
	return nil
}

// confirmPhone says what to enter on the phone, and waits to hear from it.
func (s *session) confirmPhone(ctx context.Context, bot *daemon.Bot) error {
	listening, err := bot.ServePhone(ctx)
	if err != nil {
		return err
	}
	url := setup.PhoneURL(listening.(*net.TCPAddr).AddrPort(), bot.Settings.Current().Phone)
	for _, rule := range setup.PhoneRules(url) {
		s.printf("\nIf you use %s:\n%s\n", rule.App, rule.Start)
		for _, field := range rule.Fields {
			s.printf("  %-22s %s\n", field.Label, field.Value)
		}
		s.printf("%s\n", rule.Finish)
	}
	s.printf("\ndocs/phone.md has the rest. Now have someone write in the group; waiting...\n")
	return s.awaitFirstNotification(ctx, bot)
}

// awaitFirstNotification waits until a notification is accepted as a message. Meanwhile it tells, once each,
// the reasons for which others were refused.
func (s *session) awaitFirstNotification(ctx context.Context, bot *daemon.Bot) error {
	var told []chat.Reason
	for {
		feed, err := control.ReadFeed(ctx, bot.DB.Reader, bot.Settings.Current())
		if err != nil {
			return err
		}
		for _, count := range feed.Posts {
			if count.Outcome == chat.Accepted {
				s.printf("The first message has arrived.\n")
				return nil
			}
			if !slices.Contains(told, count.Outcome) {
				told = append(told, count.Outcome)
				s.printf("A post came, but was %s. %s Still waiting...\n",
					phrase.English().Reasons[count.Outcome], setup.RefusedPostAdvice(count.Outcome))
			}
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(setupPollInterval):
		}
	}
}
