package checklist

import (
	"strings"
	"testing"
)

func checkPairs(t *testing.T, same func(a, b string) bool, want bool, pairs ...string) {
	t.Helper()
	for _, pair := range pairs {
		a, b, _ := strings.Cut(pair, "|")
		if same(a, b) != want || same(b, a) != want {
			t.Errorf("%q and %q: the match should be %v", a, b, want)
		}
	}
}

func TestAnItemMatchesWithoutCaseAccentsOrPlural(t *testing.T) {
	checkPairs(t, SameItem, true, "Eggs|egg", "the tomatoes|tomato", "berry|BERRIES", "loaf|loaves", "crème|creme",
		"limón|limones", "pão|pães", "gâteau|gateaux", "Tomate|Tomaten", "яблоко|яблоки", "ביצה|הביצים",
		"עגבנייה|עגבניות", "تفاحة|التفاحات", "🥚|🥚", "??|??")
	checkPairs(t, SameItem, false, "ice|icing", "milk|oat milk", "tap|tape", "toast|toaster", "vitamin A|vitamin C",
		"2 eggs|6 eggs", "חלב|חלבה", "🥚|🥛", "??|!!")
}

func TestATitleMatchesWithoutItsWordForList(t *testing.T) {
	checkPairs(t, SameTitle, true, "shopping|The Shopping list", "to-do|TODO list", "קניות|רשימת הקניות",
		"compras|la lista de compras", "Einkauf|Einkaufsliste", "покупок|Список покупок", "التسوق|قائمة التسوق")
	checkPairs(t, SameTitle, false, "shopping|packing", "shopping|list", "trip 2026|trip 2027")
}
