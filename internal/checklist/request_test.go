package checklist

import (
	"strings"
	"testing"
)

func TestPlainRequestsAreRead(t *testing.T) {
	for _, c := range []struct {
		text         string
		action       Action
		title, items string
		isCertain    bool
	}{
		{"add milk and eggs to the shopping list", Add, "shopping", "milk|eggs", true},
		{"Please add milk, 1,5 kg flour,jam, and some eggs to our Shopping list, thanks!", Add, "Shopping", "milk|1,5 kg flour|jam|eggs", true},
		{"can you put sun cream on the camping trip list?", Add, "camping trip", "sun cream", true},
		{"add milk to shopping list", Add, "shopping", "milk", true},
		{"add to the packing list:\n- tent\n- pots and pans", Add, "packing", "tent|pots and pans", true},
		{"put me down for salad on the picnic list", Add, "picnic", "salad", true},
		{"add taxes to the to do list", Add, "to do", "taxes", true},
		{"remove the eggs from the shopping list", Remove, "shopping", "eggs", true},
		{"cross milk and jam off the shopping list.", Remove, "shopping", "milk|jam", true},
		{"what's on the shopping list?", Show, "shopping", "", true},
		{"what is left on our packing list", Show, "packing", "", true},
		{"clear the shopping list", Clear, "shopping", "", true},
		{"\u200fתוסיף חלב וביצים לרשימת הקניות", Add, "הקניות", "חלב|ביצים", true},
		{"תוסיף לרשימת הקניות לחם, גלידת וניל ו-2 בצלים", Add, "הקניות", "לחם|גלידת וניל|2 בצלים", true},
		{"תוסיף לרשימת ציוד לטיול: אוהל", Add, "ציוד לטיול", "אוהל", true},
		{"תוריד את הביצים ואת החלב מרשימת הקניות", Remove, "הקניות", "הביצים|החלב", true},
		{"מה יש ברשימת הקניות?", Show, "הקניות", "", true},
		{"תנקה את רשימת הקניות", Clear, "הקניות", "", true},

		{"add milk to the list", Add, "", "milk", false},
		{"what's on the list?", Show, "", "", false},
		{"תמחק חלב מהרשימה", Remove, "", "חלב", false},
		{"add tickets to Rome to the trip list", Add, "trip", "tickets to Rome", false},
		{"add what Omer said to the shopping list", Add, "shopping", "what Omer said", false},
		{"add pancake ingredients to the shopping list", Add, "shopping", "pancake ingredients", false},
		{"add mac and cheese to the shopping list", Add, "shopping", "mac|cheese", false},
		{"remove my salad from the picnic list", Remove, "picnic", "my salad", false},
		{"תוסיף לרשימת הקניות חלב ותזכיר לי מחר", Add, "הקניות", "חלב|תזכיר לי מחר", false},
	} {
		got, isRequest := Read(c.text)
		isRight := got.Action == c.action && got.Title == c.title && strings.Join(got.Items, "|") == c.items
		if !isRequest || !isRight || got.IsCertain != c.isCertain {
			t.Errorf("%q is read as %+v", c.text, got)
		}
	}
}

func TestOtherTextsAreNoRequests(t *testing.T) {
	for _, text := range []string{
		"", "add 2 and 2", "who added milk to the shopping list?", "don't add milk to the shopping list",
		"add that to the shopping list", "take me off the picnic list", "add , to the shopping list",
		"add milk to the shopping list if we are out", "add milk and remove eggs from the shopping list",
		"how do I add an item to a list in Python?", "תוסיף את זה לרשימת הקניות", "מי הוסיף חלב לרשימת הקניות?",
	} {
		if got, isRequest := Read(text); isRequest {
			t.Errorf("%q is read as %+v", text, got)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("add milk, jam and eggs to the shopping list")
	f.Add("תוסיף לרשימת הקניות:\nחלב\nביצים")
	f.Fuzz(func(t *testing.T, text string) {
		request, _ := Read(text)
		for _, item := range request.Items {
			if item == "" || strings.Contains(item, "\n") {
				t.Errorf("%q gives the item %q", text, item)
			}
		}
	})
}
