package harness

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/duipai/duipai/harness/internal/values"
)

// calls is the input of a model test.
type calls []call

// ShowInFailure gives one call a line.
func (c calls) ShowInFailure() string {
	lines := make([]string, len(c))
	for i := range c {
		lines[i] = c[i].String()
	}
	return strings.Join(lines, "\n")
}

// call is saved as its text, such as Put(1,"a"), whose arguments are JSON.
type call struct {
	Text string
	// args gives a copy of the arguments. It is set only if they would not survive as JSON, and Text is then only for show.
	args func() []any
}

func newCall(name string, args []any, types []reflect.Type) (call, error) {
	if len(args) != len(types) {
		return call{}, fmt.Errorf("%s takes %d arguments, but its Args gave %d", name, len(types), len(args))
	}
	for i, arg := range args {
		if arg != nil && !reflect.TypeOf(arg).AssignableTo(types[i]) {
			return call{}, fmt.Errorf("argument %d of %s is a %v, but its Args gave a %T", i+1, name, types[i], arg)
		}
	}
	if numbers, allInts := intsOf(args); allInts {
		return call{Text: name + "(" + strings.Join(numbers, ",") + ")"}, nil
	}
	encoded, err := json.Marshal(append([]any{}, args...))
	if err == nil {
		c := call{Text: name + "(" + string(encoded[1:len(encoded)-1]) + ")"}
		back, err := c.arguments(types)
		if err == nil && slices.EqualFunc(args, back, func(a any, b reflect.Value) bool { return reflect.DeepEqual(a, b.Interface()) }) {
			return c, nil
		}
	}
	copyOf := values.Copier[[]any](nil)
	kept := copyOf(args)
	return call{name + showList(args), func() []any { return copyOf(kept) }}, nil
}

// intsOf and setInts spare the commonest arguments the cost of JSON.
func intsOf(args []any) (numbers []string, allInts bool) {
	for _, arg := range args {
		n, isInt := arg.(int)
		if !isInt {
			return nil, false
		}
		numbers = append(numbers, strconv.Itoa(n))
	}
	return numbers, true
}

func setInts(args []reflect.Value, list string) (allInts bool) {
	for _, arg := range args {
		var number string
		number, list, _ = strings.Cut(list, ",")
		n, err := strconv.Atoi(number)
		if err != nil || arg.Type() != reflect.TypeFor[int]() {
			return false
		}
		arg.SetInt(int64(n))
	}
	return list == ""
}

func (c call) MarshalText() ([]byte, error) { return []byte(c.Text), nil }

func (c *call) UnmarshalText(text []byte) error {
	c.Text = string(text)
	return nil
}

func (c call) name() string {
	name, _, _ := strings.Cut(c.Text, "(")
	return name
}

func (c call) argumentList() string {
	return strings.TrimSuffix(strings.TrimPrefix(c.Text[len(c.name()):], "("), ")")
}

func (c call) encodedArguments() (encoded []json.RawMessage, err error) {
	err = json.Unmarshal([]byte("["+c.argumentList()+"]"), &encoded)
	return encoded, err
}

// String puts a blank after each argument's comma. Text has none, so that each call counts as one word in minimizing.
func (c call) String() string {
	encoded, err := c.encodedArguments()
	if err != nil || c.args != nil {
		return c.Text
	}
	shown := make([]string, len(encoded))
	for i, arg := range encoded {
		shown[i] = string(arg)
	}
	return c.name() + "(" + strings.Join(shown, ", ") + ")"
}

// arguments returns fresh values for the parameters.
func (c call) arguments(types []reflect.Type) ([]reflect.Value, error) {
	args := make([]reflect.Value, len(types))
	for i, t := range types {
		args[i] = reflect.New(t).Elem()
	}
	if c.args != nil {
		for i, arg := range c.args() {
			if arg != nil {
				args[i].Set(reflect.ValueOf(arg))
			}
		}
		return args, nil
	}
	if setInts(args, c.argumentList()) {
		return args, nil
	}
	encoded, err := c.encodedArguments()
	if err == nil && len(encoded) != len(args) {
		err = fmt.Errorf("it now takes %d arguments", len(args))
	}
	for i := 0; i < len(args) && err == nil; i++ {
		err = json.Unmarshal(encoded[i], args[i].Addr().Interface())
	}
	return args, err
}

// parameters lists those of a function, after the first few.
func parameters(f any, skip int) []reflect.Type {
	t := reflect.TypeOf(f)
	types := make([]reflect.Type, t.NumIn()-skip)
	for i := range types {
		types[i] = t.In(skip + i)
	}
	return types
}

// apply calls f with the receiver, if there is one, and the call's arguments.
func (c call) apply(f any, receiver []reflect.Value) ([]reflect.Value, error) {
	args, err := c.arguments(parameters(f, len(receiver)))
	if err != nil {
		return nil, err
	}
	if reflect.TypeOf(f).IsVariadic() {
		return reflect.ValueOf(f).CallSlice(slices.Concat(receiver, args)), nil
	}
	return reflect.ValueOf(f).Call(slices.Concat(receiver, args)), nil
}

// answers is the output of a model test: what each call returned.
type answers []answer

// ShowInFailure is empty, since the verdict's detail has the answer that matters.
func (answers) ShowInFailure() string { return "" }

type answer []any

// answerOf copies the results, since they may be parts of a state that later calls change.
func answerOf(results []reflect.Value) (a answer) {
	for i, result := range results {
		if i < len(results)-1 || result.Type() != reflect.TypeFor[error]() {
			a = append(a, result.Interface())
		} else if !result.IsNil() {
			return answer{refusalOf(result.Interface().(error))}
		}
	}
	if slices.ContainsFunc(results, func(result reflect.Value) bool { return result.Kind() > reflect.Complex128 }) {
		return values.Copier[answer](nil)(a)
	}
	return a
}

func (a answer) String() string {
	if len(a) != 1 {
		return showList(a)
	}
	if refusal, ok := a[0].(Refusal); ok {
		return fmt.Sprintf("the error %q", refusal)
	}
	return showPlain(a[0])
}

func showList(list []any) string {
	shown := make([]string, len(list))
	for i, v := range list {
		shown[i] = showPlain(v)
	}
	return "(" + strings.Join(shown, ", ") + ")"
}

// showPlain leaves out a number's type, which the function's signature gives.
func showPlain(v any) string {
	if value := reflect.ValueOf(v); value.CanInt() || value.CanUint() || value.CanFloat() {
		return fmt.Sprint(v)
	}
	return values.Show(v)
}
