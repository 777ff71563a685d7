#include "editor/balance/results_reader.h"

#include <QFile>
#include <QFileInfo>
#include <QStringDecoder>

#include <nlohmann/json.hpp>

namespace playbench::editor {

namespace {

/// Cuts the runs out of JSON text. It only counts brackets, and leaves the syntax to the parser.
class RunSplitter {
public:
    explicit RunSplitter(const std::function<void(const Json&)>& takeRun) : takeRun_(takeRun) {}

    /// Returns whether it is worth going on.
    bool feed(std::string_view text) {
        for (const char next : text) {
            if (isInString_ && depth_ == 1) {
                lastString_ += next;
            }
            if (isInString_) {
                isInString_ = isEscaped_ || next != '"';
                isEscaped_ = !isEscaped_ && next == '\\';
            } else if (next == '"') {
                isInString_ = true;
                lastString_.resize(depth_ == 1 ? 0 : lastString_.size());
            } else if (next == '{' || next == '[') {
                ++depth_;
                isInRun_ = isInRun_ || (depth_ == 3 && next == '{' && lastString_ == "runs\"");
            } else if (next == '}' || next == ']') {
                --depth_;
            }
            (isInRun_ ? run_ : rest_) += next;
            if (isInRun_ && depth_ == 2 && !endRun()) {
                return false;
            }
        }
        return std::max(run_.size(), rest_.size()) <= limits::fileBytes;
    }

    JsonPtr rest() const { return parseJson(rest_).value; }

private:
    bool endRun() {
        const JsonPtr run = parseJson(run_).value;
        if (run) {
            takeRun_(*run);
        }
        run_.clear();
        isInRun_ = false;
        rest_ += "0 ";
        return run != nullptr;
    }

    const std::function<void(const Json&)>& takeRun_;
    std::string rest_;
    std::string run_;
    /// In the outermost object, with its closing quote. Within a member's value, that is its key.
    std::string lastString_;
    std::int64_t depth_ = 0;
    bool isInString_ = false;
    bool isEscaped_ = false;
    bool isInRun_ = false;
};

} // namespace

Result<JsonPtr> readRunByRun(const std::string& file,
                             const std::function<void(const Json&)>& takeRun) {
    constexpr qint64 pieceBytes = 1 << 20;
    QFile input(QString::fromStdString(file));
    // Opening a named pipe would wait for a writer.
    if (const QFileInfo info(input); info.exists() && !info.isFile()) {
        return Error{"Cannot read " + file + ": it is not a file.", Fault::Io};
    }
    const auto unreadable = [&] {
        return Error{"Cannot read " + file + ": " + input.errorString().toStdString() + ".",
                     Fault::Io};
    };
    if (!input.open(QIODevice::ReadOnly)) {
        return unreadable();
    }
    QStringDecoder decoder(
        QStringConverter::encodingForData(input.peek(4)).value_or(QStringConverter::Utf8));
    RunSplitter splitter(takeRun);
    for (QByteArray piece; !(piece = input.read(pieceBytes)).isEmpty();) {
        const QString text = decoder(piece);
        if (decoder.hasError()) {
            return Error{file + " is not " + decoder.name() + " text. Save it as UTF-8."};
        }
        if (!splitter.feed(text.toStdString())) {
            return JsonPtr();
        }
    }
    return input.error() == QFile::NoError ? Result<JsonPtr>(splitter.rest()) : unreadable();
}

} // namespace playbench::editor
