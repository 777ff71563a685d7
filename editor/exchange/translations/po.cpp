#include "editor/exchange/translations/po.h"

#include "runtime/base/wording.h"

#include <QRegularExpression>
#include <QStringTokenizer>

#include <algorithm>
#include <utility>

namespace playbench::editor {

namespace {

constexpr std::string_view escaped = "\\\"\n\t\r\a\b\f\v";
constexpr std::string_view escapes = "\\\"ntrabfv";

/// `text` starts with a quote.
Result<std::string> unquoted(std::string_view text) {
    std::string result;
    for (std::size_t at = 1; at < text.size(); ++at) {
        if (text[at] == '"') {
            return at + 1 == text.size() ? Result<std::string>(result)
                                         : Error{"Text follows the closing quote. Write a quote "
                                                 "inside a text as \\\"."};
        }
        if (text[at] != '\\') {
            result += text[at];
        } else if (const std::size_t which =
                       ++at < text.size() ? escapes.find(text[at]) : std::string_view::npos;
                   which != std::string_view::npos) {
            result += escaped[which];
        } else {
            return Error{
                "A backslash is followed by something other than n, t, r, a quote or a backslash."};
        }
    }
    return Error{"The quote is never closed."};
}

std::string statement(const std::string& start, const std::string& text) {
    std::string result = start + " \"";
    for (const char& character : text) {
        const std::size_t which = escaped.find(character);
        result += which == std::string_view::npos ? std::string(1, character)
                                                  : std::string{'\\', escapes[which]};
        if (character == '\n' && &character != &text.back() && !start.starts_with('#')) {
            result += "\"\n\"";
        }
    }
    return result + "\"\n";
}

class PoReader {
public:
    Status read(std::string_view line, int number) {
        if (line.starts_with("#|")) {
            endEntry();
            line.remove_prefix(std::min(line.find_first_not_of(' ', 2), line.size()));
            return readStatement(line, number, true);
        }
        if (line.starts_with('#')) {
            endEntry();
            entry_.isFuzzy = entry_.isFuzzy || (line.starts_with("#,") &&
                                                line.find("fuzzy") != std::string_view::npos);
            // The flags before an obsolete entry are its own.
            entry_ = line.starts_with("#~") ? PoEntry() : std::move(entry_);
            target_ = nullptr;
            return Done{};
        }
        return line.empty() ? Done{} : readStatement(line, number, false);
    }

    Result<std::vector<PoEntry>> finish() {
        endEntry();
        if (entry_.line != 0) {
            return Error{"Line " + std::to_string(entry_.line) +
                         ": This msgid has no msgstr. The file may be cut short."};
        }
        return std::move(entries_);
    }

private:
    void endEntry() {
        if (std::exchange(hasText_, false)) {
            entries_.push_back(std::exchange(entry_, {}));
        }
    }

    Status readStatement(std::string_view line, int number, bool isFormer) {
        const std::size_t quote = line.find('"');
        const std::string_view keyword = line.substr(0, std::min(line.find_first_of(" \t"), quote));
        if (quote == std::string_view::npos || (keyword.empty() && target_ == nullptr)) {
            return Error{"Expected msgctxt, msgid or msgstr, and then a text in quotes."};
        }
        if (isFormer && !keyword.empty()) {
            target_ = keyword == "msgid" ? &entry_.formerSource.emplace() : &ignored_;
        } else if (Status begun = keyword.empty() ? Done{} : begin(keyword, number); !begun) {
            return begun;
        }
        const auto text = unquoted(line.substr(quote));
        if (!text) {
            return text.error();
        }
        *target_ += *text;
        return Done{};
    }

    Status begin(std::string_view keyword, int number) {
        if (keyword == "msgctxt" || keyword == "msgid") {
            endEntry();
            if (entry_.line != 0) {
                return Error{"The msgid before this has no msgstr."};
            }
            entry_.line = keyword == "msgid" ? number : 0;
            target_ = keyword == "msgid" ? &entry_.source : &entry_.context;
        } else if (keyword == "msgid_plural") {
            entry_.hasPlural = true;
            target_ = &ignored_;
        } else if (!keyword.starts_with("msgstr")) {
            return Error{inQuotes(keyword) + " is not msgctxt, msgid or msgstr."};
        } else if (entry_.line == 0 || (hasText_ && !entry_.hasPlural)) {
            return Error{"This msgstr has no msgid."};
        } else {
            hasText_ = true;
            target_ = &entry_.text;
        }
        return Done{};
    }

    std::vector<PoEntry> entries_;
    PoEntry entry_;
    bool hasText_ = false;
    /// What a line with only a text continues.
    std::string* target_ = nullptr;
    std::string ignored_;
};

} // namespace

Result<std::vector<PoEntry>> parsePo(const std::string& text) {
    const QString lines = QString::fromStdString(text).replace("\r\n", "\n").replace('\r', '\n');
    PoReader reader;
    int number = 0;
    for (const QStringView line : qTokenize(lines, u'\n')) {
        if (const Status read = reader.read(line.trimmed().toUtf8().toStdString(), ++number);
            !read) {
            return Error{"Line " + std::to_string(number) + ": " + read.error().message};
        }
    }
    return reader.finish();
}

std::string poText(const std::vector<PoEntry>& entries) {
    std::string text;
    for (const PoEntry& entry : entries) {
        text += text.empty() ? "" : "\n";
        for (const std::string& note : entry.notes) {
            text += "#. " + QString::fromStdString(note).simplified().toStdString() + "\n";
        }
        text += entry.file.empty() ? "" : "#: " + entry.file + "\n";
        text += entry.isFuzzy ? "#, fuzzy\n" : "";
        text += entry.formerSource ? statement("#| msgid", *entry.formerSource) : "";
        text += entry.context.empty() ? "" : statement("msgctxt", entry.context);
        text += statement("msgid", entry.source) + statement("msgstr", entry.text);
    }
    return text;
}

} // namespace playbench::editor
