package importer

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// condition is what --where asks of one column.
type condition struct {
	column   *column
	operator string
	// values has one value, or for = any number, of which a row needs one.
	values []string
	floor  float64
	// leftOut is shown, so that a misspelt value is not lost unseen.
	leftOut tally
}

var conditionText = regexp.MustCompile(`^(.+?) *(!=|=|>) *(.*)$`)

func parseConditions(texts []string) (conditions []*condition, _ error) {
	for _, text := range texts {
		parts := conditionText.FindStringSubmatch(text)
		if parts == nil {
			return nil, fmt.Errorf("--where: %q is not column=value, column!=value or column>number, in quotes for the shell", text)
		}
		name, operator, value := parts[1], parts[2], parts[3]
		floor, isNumber := parseAmount(value)
		if operator == ">" && !isNumber {
			return nil, fmt.Errorf("--where: in %q, a number must follow the >", text)
		}
		same := slices.IndexFunc(conditions, func(c *condition) bool { return c.operator == "=" && fold(c.column.chosen) == fold(name) })
		if operator == "=" && same >= 0 {
			conditions[same].values = append(conditions[same].values, value)
			continue
		}
		conditions = append(conditions, &condition{
			column: &column{chosen: name, flag: "--where", tested: true}, operator: operator, values: []string{value}, floor: floor,
		})
	}
	return conditions, nil
}

func (c *condition) holds(value string) (bool, error) {
	if c.operator != ">" {
		equal := func(wanted string) bool { return strings.EqualFold(plainNumber(wanted), plainNumber(value)) }
		return slices.ContainsFunc(c.values, equal) == (c.operator == "="), nil
	}
	amount, isNumber := parseAmount(value)
	if !isNumber && !isNull(value) {
		return false, errors.New("is not a number, which > in --where needs")
	}
	return isNumber && amount > c.floor, nil
}

// describeLeftOut lists the values that the conditions have left out, if any.
func describeLeftOut(conditions []*condition) (text string) {
	for _, c := range conditions {
		if len(c.leftOut.counts) > 0 {
			text += fmt.Sprintf("; left out %s %s", c.column.name, &c.leftOut)
		}
	}
	return text
}

var groupedNumber = regexp.MustCompile(`^[1-9]\d{0,2}([, \x{a0}\x{202f}]\d{3})+(\.\d+)?$`)

// plainNumber turns 1,040 and 1 040 into 1040, and 12.0 and 12.00, as data
// frames and DECIMAL columns write them, into 12. It leaves 12.000, which is
// twelve thousand in half the world.
func plainNumber(value string) string {
	if groupedNumber.MatchString(value) {
		value = strings.Join(strings.Fields(strings.ReplaceAll(value, ",", "")), "")
	}
	return strings.TrimSuffix(strings.TrimSuffix(value, ".00"), ".0")
}

func parseAmount(value string) (amount float64, ok bool) {
	amount, err := strconv.ParseFloat(strings.Replace(plainNumber(value), ",", ".", 1), 64)
	return amount, err == nil
}
