#include "editor/exchange/translations/po.h"

#include "editor/exchange/sheets/grid.h"
#include "runtime/base/wording.h"

#include <QRegularExpression>
#include <QStringDecoder>

#include <algorithm>
#include <charconv>
#include <utility>

namespace playbench::editor {
namespace {

constexpr std::string_view escaped = "\\\"\n\t\r\a\b\f\v";
constexpr std::string_view escapes = "\\\"ntrabfv";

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

/// Takes a file's lines in turn. As for gettext, a line may hold any number of keywords and texts.
class PoReader {
public:
    explicit PoReader(std::string charset) : charset_(std::move(charset)) {}

    Status read(std::string_view line, int number) {
        rest_ = line;
        number_ = number;
        Status status = std::exchange(isContinued_, false) ? readText() : Done{};
        for (bool isFormer = false; status && skipSpaces();) {
            if (rest_.starts_with("#|")) {
                status = isFormer_ ? Done{} : endEntry();
                isFormer = true;
                rest_.remove_prefix(2);
            } else if (rest_.front() == '#') {
                return readComment();
            } else if (rest_.front() != '"') {
                status = readKeyword(isFormer);
            } else if (target_ == nullptr || isFormer != isFormer_) {
                return failure("Expected msgctxt, msgid or msgstr before this text.");
            } else {
                rest_.remove_prefix(1);
                status = readText();
            }
        }
        return status;
    }

    Result<std::vector<PoEntry>> finish() {
        const Status ended = isContinued_ ? failure("The quote is never closed.") : endEntry();
        return ended ? Result<std::vector<PoEntry>>(std::move(entries_)) : ended.error();
    }

private:
    /// The last keyword of the entry that is being read.
    enum class Stage : std::uint8_t { None, Context, Source, Plural, Text };

    Error failure(const std::string& cause, int line = 0) const {
        return {"Line " + std::to_string(line != 0 ? line : number_) + ": " + cause};
    }

    /// Returns whether anything is left of the line.
    bool skipSpaces() {
        // Files that were joined have a byte order mark in the middle.
        constexpr std::string_view mark = "\xEF\xBB\xBF";
        rest_.remove_prefix(rest_.starts_with(mark) ? mark.size() : 0);
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\f\v"), rest_.size()));
        return !rest_.empty();
    }

    Status readComment() {
        if (const Status ended = endEntry(); !ended) {
            return ended.error();
        }
        if (rest_.starts_with("#~")) {
            // The flags before an obsolete entry are its own.
            entry_ = {};
        } else if (rest_.starts_with("#,") || rest_.starts_with("#=") || rest_.starts_with("#!")) {
            const QString flags = QString::fromUtf8(QByteArrayView(rest_.substr(2)));
            entry_.isFuzzy =
                entry_.isFuzzy ||
                QString(flags).replace(',', ' ').simplified().split(' ').contains("fuzzy");
        }
        return Done{};
    }

    Status readKeyword(bool isFormer) {
        static const QRegularExpression plural(R"(\Amsgstr\s*\[\s*(\d{1,4})\s*\]\z)");
        const std::size_t end = std::min(rest_.find_first_of("\"#"), rest_.size());
        const QString keyword = QString::fromUtf8(QByteArrayView(rest_.substr(0, end))).trimmed();
        rest_.remove_prefix(end);
        if (const Status ended = endText(); !ended) {
            return ended.error();
        }
        isFormer_ = isFormer;
        keywordLine_ = isFormer ? 0 : number_;
        target_ = &ignored_;
        if (isFormer) {
            target_ = keyword == "msgid" ? &entry_.formerSource.emplace() : target_;
            return Done{};
        }
        if (keyword == "msgctxt" || keyword == "msgid" || keyword == "domain") {
            return beginEntry(keyword);
        }
        if (keyword == "msgid_plural" && stage_ == Stage::Source) {
            entry_.hasPlural = true;
            stage_ = Stage::Plural;
            return Done{};
        }
        if (keyword == "msgstr") {
            return beginTranslation(std::nullopt);
        }
        if (const QRegularExpressionMatch form = plural.match(keyword); form.hasMatch()) {
            return beginTranslation(form.captured(1).toInt());
        }
        return failure(keyword == "msgid_plural"
                           ? "This msgid_plural has no msgid."
                           : "Expected msgctxt, msgid or msgstr, and then a text in quotes, not " +
                                 inQuotes(keyword.toStdString()) + ".");
    }

    Status beginEntry(const QString& keyword) {
        const int line = std::exchange(keywordLine_, 0);
        if (const Status ended =
                keyword == "msgid" && stage_ == Stage::Context ? Done{} : endEntry();
            !ended) {
            return ended.error();
        }
        keywordLine_ = line;
        target_ = &ignored_;
        if (keyword != "domain") {
            entry_.line = line;
            stage_ = keyword == "msgid" ? Stage::Source : Stage::Context;
            target_ = keyword == "msgid" ? &entry_.source : &entry_.context;
        }
        return Done{};
    }

    Status beginTranslation(std::optional<int> form) {
        if (stage_ == Stage::None || stage_ == Stage::Context ||
            (stage_ == Stage::Text && !entry_.hasPlural)) {
            return failure("This msgstr has no msgid.");
        }
        forms_ = stage_ == Stage::Text ? forms_ : 0;
        if (form != (entry_.hasPlural ? std::optional(forms_) : std::nullopt)) {
            return failure(entry_.hasPlural
                               ? "Expected msgstr[" + std::to_string(forms_) + "]."
                               : "This msgstr has a number, but there is no msgid_plural.");
        }
        target_ = forms_++ == 0 ? &entry_.text : &ignored_;
        stage_ = Stage::Text;
        return Done{};
    }

    /// From after the opening quote.
    Status readText() {
        keywordLine_ = 0;
        while (!rest_.empty()) {
            const char character = rest_.front();
            rest_.remove_prefix(1);
            if (character == '"') {
                const bool isFollowed = skipSpaces() && rest_.front() != '"' &&
                                        rest_.front() != '#' && !rest_.starts_with("msg");
                return isFollowed ? Status(failure("Text follows the closing quote. Write a quote "
                                                   "inside a text as \\\"."))
                                  : Done{};
            }
            if (character == '\\' && rest_.empty()) {
                isContinued_ = true;
                return Done{};
            }
            if (const Status added = character == '\\' ? readEscape() : add(character); !added) {
                return added.error();
            }
        }
        return failure("The quote is never closed.");
    }

    Status readEscape() {
        if (const std::size_t which = escapes.find(rest_.front());
            which != std::string_view::npos) {
            rest_.remove_prefix(1);
            return add(escaped[which]);
        }
        const bool isHex = rest_.front() == 'x';
        const std::string_view digits = isHex ? rest_.substr(1) : rest_.substr(0, 3);
        std::uint8_t byte = 0;
        const auto [end, error] =
            std::from_chars(digits.data(), digits.data() + digits.size(), byte, isHex ? 16 : 8);
        if (error != std::errc() || byte == 0) {
            return failure("A backslash is followed by something other than n, t, r, a quote, a "
                           "backslash or the code of a character. Write a backslash as \\\\.");
        }
        rest_.remove_prefix(end - rest_.data());
        codes_ += static_cast<char>(byte);
        return Done{};
    }

    Status add(char character) {
        // In Shift JIS and its kin, a character's second byte can be an ordinary letter.
        if (!codes_.empty() && static_cast<unsigned char>(character) < 0x80) {
            codes_ += character;
            return Done{};
        }
        const Status decoded = addCodes();
        *target_ += character;
        return decoded;
    }

    /// Codes are bytes of the file's charset, so several may make one character.
    Status addCodes() {
        if (codes_.empty()) {
            return Done{};
        }
        const auto text = decodeText(std::exchange(codes_, {}), charset_);
        if (!text) {
            return failure("The codes after the backslashes are no text in the file's charset.");
        }
        *target_ += *text;
        return Done{};
    }

    Status endText() {
        return keywordLine_ != 0 ? failure("Expected a text in quotes.", keywordLine_) : addCodes();
    }

    Status endEntry() {
        if (const Status ended = endText(); !ended) {
            return ended.error();
        }
        target_ = nullptr;
        if (stage_ == Stage::Text) {
            entries_.push_back(std::exchange(entry_, {}));
        } else if (stage_ != Stage::None) {
            return failure(stage_ == Stage::Context
                               ? "This msgctxt has no msgid. The file may be cut short."
                               : "This msgid has no msgstr. The file may be cut short.",
                           entry_.line);
        }
        stage_ = Stage::None;
        return Done{};
    }

    std::string charset_;
    std::string_view rest_;
    int number_ = 0;
    std::vector<PoEntry> entries_;
    PoEntry entry_;
    Stage stage_ = Stage::None;
    int forms_ = 0;
    /// Of a keyword that still waits for its text; otherwise 0.
    int keywordLine_ = 0;
    /// Whether the last keyword was in a "#|" comment.
    bool isFormer_ = false;
    /// Whether the last line ended in a backslash, inside quotes.
    bool isContinued_ = false;
    /// What the next text adds to.
    std::string* target_ = nullptr;
    std::string ignored_;
    std::string codes_;
};

Result<std::vector<PoEntry>> entriesIn(const std::string& text, const std::string& charset,
                                       const Progress& progress) {
    const QByteArray lines =
        QByteArray::fromStdString(text).replace("\r\n", "\n").replace('\r', '\n');
    const std::string_view all(lines.data(), lines.size());
    PoReader reader(charset);
    int number = 0;
    for (std::size_t start = 0; start < all.size();) {
        const std::size_t end = std::min(all.find('\n', start), all.size());
        const Status going = progress.report("Reading the translations", start, all.size());
        if (const Status read =
                going ? reader.read(all.substr(start, end - start), ++number) : going;
            !read) {
            return read.error();
        }
        start = end + 1;
    }
    return reader.finish();
}

/// Empty where UTF-8 serves: in a template, and in a file that an editor gave a byte order mark.
std::string declaredCharset(const std::string& bytes) {
    static const QRegularExpression header(
        R"(^[ \t]*msgid\s*""\s*msgstr((?:\s*+"(?:[^"\\]++|\\.)*+")++))",
        QRegularExpression::MultilineOption);
    static const QRegularExpression joint(R"x((?<!\\)"\s*")x");
    static const QRegularExpression named(R"(charset=([\w.:-]+))",
                                          QRegularExpression::CaseInsensitiveOption);
    const QString name =
        named.match(header.match(QString::fromLatin1(bytes)).captured(1).remove(joint)).captured(1);
    const bool isPlain = QStringList{"CHARSET", "ASCII", "US-ASCII"}.contains(name.toUpper());
    return isPlain || QStringConverter::encodingForData(bytes) ? "" : name.toStdString();
}

} // namespace

Result<std::vector<PoEntry>> readPo(const std::string& bytes, const std::string& encoding,
                                    const Progress& progress) {
    const std::string charset = encoding.empty() ? declaredCharset(bytes) : encoding;
    const auto text = decodeText(bytes, charset);
    if (!text && encoding.empty() && text.error().fault == Fault::Usage) {
        return Error{"Its header declares the charset " + inQuotes(charset) +
                     ", which is unknown. Correct that, or name the encoding with --encoding."};
    }
    return text ? entriesIn(*text, charset, progress) : text.error();
}

std::string poHeaderField(const std::vector<PoEntry>& entries, const std::string& name) {
    const auto header = std::ranges::find_if(entries, &PoEntry::isHeader);
    const QString start = QString::fromStdString(name) + ":";
    for (const QString& line :
         QString::fromStdString(header != entries.end() ? header->text : "").split('\n')) {
        if (line.startsWith(start, Qt::CaseInsensitive)) {
            return line.mid(start.size()).trimmed().toStdString();
        }
    }
    return "";
}

std::string poText(const std::vector<PoEntry>& entries) {
    std::string text;
    for (const PoEntry& entry : entries) {
        text += text.empty() ? "" : "\n";
        for (const std::string& note : entry.notes) {
            text += "#. " + QString::fromStdString(note).simplified().toStdString() + "\n";
        }
        text += entry.file.empty() ? "" : "#: " + entry.file + "\n";
        const std::string flags =
            (entry.isFuzzy ? ", fuzzy" : "") + (entry.format.empty() ? "" : ", " + entry.format);
        text += flags.empty() ? "" : "#" + flags + "\n";
        text += entry.formerSource ? statement("#| msgid", *entry.formerSource) : "";
        text += entry.context.empty() ? "" : statement("msgctxt", entry.context);
        text += statement("msgid", entry.source) + statement("msgstr", entry.text);
    }
    return text;
}

} // namespace playbench::editor
