package setup

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"beckon/internal/chat"
	"beckon/internal/config"
)

const (
	// PhoneAddressAdvice says where a phone's address is found, and why it must not change.
	PhoneAddressAdvice = "It is under Settings > About phone > Status. Only that address is let in, " +
		"so have the router keep it for the phone."
	// UnknownHost stands in a rule's URL if this computer has no address on the phone's network.
	UnknownHost = "THIS-COMPUTER"

	maxPhoneAddresses = 100
)

// ParsePhoneAddresses reads the addresses or ranges from which notifications are let in, with commas between them.
func ParsePhoneAddresses(typed string) ([]string, error) {
	addresses := strings.FieldsFunc(typed, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	if len(addresses) == 0 {
		return nil, errors.New(`type the phone's address, such as "192.168.1.20"`)
	}
	if len(addresses) > maxPhoneAddresses {
		return nil, fmt.Errorf("give at most %d addresses", maxPhoneAddresses)
	}
	for _, address := range addresses {
		if _, err := config.ParseRange(address); err != nil {
			return nil, fmt.Errorf("the phone's address %w", err)
		}
	}
	return addresses, nil
}

// ChosenPhoneAddresses returns the allowed addresses as they are typed. Before the first group is listed it is empty,
// unless a variable sets them, because the default is this computer's own address and no phone's.
func ChosenPhoneAddresses(settings *config.Live) string {
	current := settings.Current()
	if len(current.Groups) == 0 && settings.OverridingVariable("phone.allow") == "" {
		return ""
	}
	return strings.Join(current.Phone.Allow, ", ")
}

// AllowPhones lets in the notifications of these addresses, and of no others.
func AllowPhones(home config.Home, settings *config.Live, addresses []string) error {
	if slices.Equal(addresses, settings.Current().Phone.Allow) {
		return nil
	}
	if variable := settings.OverridingVariable("phone.allow"); variable != "" {
		return fmt.Errorf("the phone's address is set by %s, which overrides the file; change that variable", variable)
	}
	return config.Set(home, "phone.allow", addresses)
}

// ParsePhoneGroup reads the name of a group that is heard through the phone, whose notifications have no id.
func ParsePhoneGroup(typed string) (string, error) {
	name := strings.TrimSpace(typed)
	if !strings.ContainsFunc(name, unicode.IsGraphic) {
		return "", errors.New("type the group's name, exactly as WhatsApp shows it")
	}
	if _, err := config.ParseGroupName(name); err != nil {
		return "", fmt.Errorf("the group's name %w", err)
	}
	return name, nil
}

// PhoneRule is what to enter in an automation app, so that it sends WhatsApp's notifications to Beckon.
type PhoneRule struct {
	App string
	// Start says where the fields are, and Finish how to keep the app from dropping messages that come quickly.
	Start, Finish string
	Fields        []PhoneRuleField
}

// PhoneRuleField is one field of an app's HTTP request.
type PhoneRuleField struct{ Label, Value string }

// PhoneRules returns the rule for each known app, Tasker first.
func PhoneRules(url string) []PhoneRule {
	return []PhoneRule{{
		App: "Tasker",
		Start: "Make a profile for Event > UI > Notification, with the application WhatsApp. " +
			"Give it a task with one action, Net > HTTP Request:",
		Fields: []PhoneRuleField{
			{"Method", "POST"},
			{"URL", url},
			{"Headers", "Content-Type:text/plain; charset=utf-8"},
			{"Query Parameters", "title:%evtprm2"},
			{"Body", "%evtprm3"},
		},
		Finish: "In the task's properties, set Collision Handling to Run Both Together.",
	}, {
		App: "MacroDroid",
		Start: "Make a macro with the trigger Notification Received, for the application WhatsApp. " +
			"Give it one action, HTTP Request:",
		Fields: []PhoneRuleField{
			{"Method", "POST"},
			{"URL", url},
			{"Content type", "text/plain"},
			{"Query parameter title", "{not_title}"},
			{"Body", "{notification}"},
		},
		Finish: `In the trigger, turn off "Prevent multiple triggers".`,
	}}
}

// PhoneURL is where the phone must post. It has this computer's address on the phone's network, or else UnknownHost.
// listening is zero if this process doesn't listen, and the settings then give the port.
func PhoneURL(listening netip.AddrPort, phone config.Phone) string {
	host, port, _ := net.SplitHostPort(phone.Listen) // The settings were checked when they were loaded.
	if listening.IsValid() {
		host = listening.Addr().Unmap().String()
		port = strconv.Itoa(int(listening.Port()))
	}
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = ownAddressNear(phone.Allow)
	}
	return "http://" + net.JoinHostPort(host, port) + "/v1/message"
}

func ownAddressNear(allowed []string) string {
	host := UnknownHost
	ownAddresses, _ := net.InterfaceAddrs() // Without them, the placeholder stays.
	for _, address := range ownAddresses {
		network, err := netip.ParsePrefix(address.String())
		if err != nil {
			continue
		}
		for _, entry := range allowed {
			phoneRange, _ := config.ParseRange(entry) // The settings were checked when they were loaded.
			if network.Overlaps(phoneRange) {
				host = network.Addr().String()
			}
		}
	}
	return host
}

// RefusedPostAdvice says what to do about a notification that was refused for a reason.
func RefusedPostAdvice(reason chat.Reason) string {
	return map[chat.Reason]string{
		chat.NotAllowed: "Check the phone's address, which may have changed. " +
			"Opening the rule's URL in a browser is refused too.",
		chat.WrongGroup: "That is right for your other chats. " +
			"If it came from your group, check that the name is exactly as WhatsApp shows it.",
		chat.Noise:       "Have someone write words. If they did, check the spelling of the rule's variables.",
		chat.Duplicate:   "Android repeats notifications, so there is nothing to mend.",
		chat.BadSchema:   "Compare the rule with the one given here, field by field.",
		chat.RateLimited: "Check that the rule runs only once for each notification.",
		chat.TooLarge:    "Check that the rule's body is only the notification's text.",
	}[reason]
}
