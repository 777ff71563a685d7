#include "runtime/save/command_text.h"

#include "runtime/base/id.h"
#include "runtime/base/limits.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>

namespace playbench::save {

namespace {

constexpr int largestNumber = 1'000'000'000;

std::string wordsOf(const replay::SetInput& command) {
    const sim::Input& input = command.input;
    std::string text = "input " + std::to_string(command.player);
    for (const auto axis : {input.move.x, input.move.y, input.aim.x, input.aim.y}) {
        text += " " + std::to_string(axis);
    }
    return text + (input.dash ? " dash" : "") + (input.attack ? " attack" : "");
}

std::string wordsOf(const sim::Choose& command) {
    return "choose " + std::to_string(command.player) + " " + std::to_string(command.option);
}

std::string wordsOf(const sim::Interact& command) {
    return "interact " + std::to_string(command.player);
}

std::string wordsOf(const sim::OpenInventory& command) {
    return "inventory " + std::to_string(command.player);
}

std::string wordsOf(const sim::EditContent& command) {
    return "edit " + textOfRecords(command.changes);
}

std::string wordsOf(const sim::Cheat& command) {
    return "cheat " + std::to_string(command.player) + " " +
           std::string(replay::cheatNames.at(replay::codeOf(command.kind)).second) + " " +
           std::to_string(command.number) + (command.text.empty() ? "" : " " + command.text);
}

sim::Input inputOf(WordReader& words) {
    sim::Input input;
    for (std::int8_t* axis : {&input.move.x, &input.move.y, &input.aim.x, &input.aim.y}) {
        *axis = static_cast<std::int8_t>(words.number(-127, 127));
    }
    for (std::string_view word = words.next(); !word.empty(); word = words.next()) {
        if (word != "dash" && word != "attack") {
            words.fail();
        }
        (word == "dash" ? input.dash : input.attack) = true;
    }
    return input;
}

sim::Cheat cheatOf(WordReader& words, int player) {
    const auto* name = std::ranges::find(replay::cheatNames, words.next(),
                                         &decltype(replay::cheatNames)::value_type::second);
    if (name == replay::cheatNames.end()) {
        words.fail();
        return {};
    }
    const int number = words.number(-largestNumber, largestNumber);
    return {name->first, std::string(words.rest()), number, player};
}

replay::Action actionOf(WordReader& words) {
    const std::string_view verb = words.next();
    if (verb == "edit") {
        auto records = recordsOf(words.rest());
        if (!records) {
            words.fail();
        }
        return records ? sim::EditContent{std::move(*records)} : sim::EditContent();
    }
    const int player = words.number(0, limits::players - 1);
    if (verb == "input") {
        return replay::SetInput{player, inputOf(words)};
    }
    if (verb == "choose") {
        return sim::Choose{player, words.number(0, largestNumber)};
    }
    if (verb == "cheat") {
        return cheatOf(words, player);
    }
    if (verb == "interact") {
        return sim::Interact{player};
    }
    if (verb != "inventory") {
        words.fail();
    }
    return sim::OpenInventory{player};
}

} // namespace

std::string_view WordReader::next() {
    const std::string_view word = rest_.substr(0, rest_.find(' '));
    rest_.remove_prefix(std::min(rest_.find_first_not_of(' ', word.size()), rest_.size()));
    return word;
}

int WordReader::number(int lowest, int highest) {
    const std::string_view word = next();
    int value = 0;
    const auto [end, failure] = std::from_chars(word.begin(), word.end(), value);
    isFaulty_ = isFaulty_ || failure != std::errc() || end != word.end() || value < lowest ||
                value > highest;
    return std::clamp(value, lowest, highest);
}

std::string lineOf(const replay::Entry& entry) {
    return std::to_string(entry.tick) + " " +
           replay::visitAction(entry.action, [](const auto& action) { return wordsOf(action); });
}

Result<replay::Entry> entryOf(std::string_view line) {
    WordReader words(line);
    const int tick = words.number(0, largestNumber);
    replay::Action action = actionOf(words);
    if (!words.isComplete()) {
        return Error{inQuotes(line) +
                     " is no command. Write one like '120 input 0 127 0 0 0' or '300 choose 0 2'."};
    }
    return replay::Entry{tick, std::move(action)};
}

std::string textOfRecords(const std::vector<content::ResolvedRecord>& records) {
    Json types = Json::object();
    for (const content::ResolvedRecord& record : records) {
        types[record.type][record.id] = record.value ? *record.value : Json();
    }
    return types.dump();
}

Result<std::vector<content::ResolvedRecord>> recordsOf(std::string_view text) {
    const JsonPtr types = parseJson(text, limits::nesting + 2).value;
    if (!types || !types->is_object() || !std::ranges::all_of(*types, &Json::is_object)) {
        return Error{"These are no records by type and id."};
    }
    std::vector<content::ResolvedRecord> records;
    for (const auto& type : types->items()) {
        for (const auto& record : type.value().items()) {
            records.push_back(
                {type.key(), record.key(),
                 record.value().is_null() ? nullptr : JsonPtr(types, &record.value())});
        }
    }
    return records;
}

} // namespace playbench::save
