#include "editor/exchange/workbooks/package.h"

#include "runtime/base/limits.h"
#include "runtime/base/wording.h"

#include <QIODevice>

#include <zip.h>

#include <algorithm>

namespace playbench::editor {
namespace {

constexpr std::size_t mostUnpackedBytes = 1024 * limits::mebibyte;
constexpr auto unpacksTooFar = "It unpacks to more than the limit of 1 GiB.";
/// The XML reader holds a whole tag or text in memory.
constexpr std::size_t mostTokenBytes = 16 * limits::mebibyte;
constexpr auto textTooLong = "It has a text that is longer than the limit of 16 MiB.";
/// The XML reader compares each attribute of a tag with each other.
constexpr qsizetype mostAttributes = 256;
constexpr auto tooManyAttributes = "Its XML has a tag with more than the limit of 256 attributes.";

/// Hands the XML reader what a function gives it.
class PullDevice final : public QIODevice {
public:
    std::function<qint64(char*, qint64)> pull;

    bool isSequential() const override { return true; }

protected:
    qint64 readData(char* data, qint64 room) override { return pull(data, room); }
    qint64 writeData(const char* /*data*/, qint64 /*size*/) override { return -1; }
};

QString partKey(QString name) {
    name.replace('\\', '/');
    return QString::fromUtf8(QByteArray::fromPercentEncoding(name.toUtf8()))
        .sliced(name.startsWith('/') ? 1 : 0)
        .toLower();
}

std::string damageIn(const QString& part, const std::string& cause) {
    return "It is damaged: its part " + inQuotes(part.toStdString()) + " " + cause;
}

} // namespace

QString XmlPart::text() {
    QString whole;
    forEachChild([] {}, [&](QStringView piece) { checkLength(whole.append(piece).size()); });
    return whole;
}

QStringView XmlPart::attribute(QStringView name, QStringView space) const {
    for (const QXmlStreamAttribute& attribute : attributes_) {
        if (attribute.name() == name && (space.isEmpty() || attribute.namespaceUri() == space)) {
            return attribute.value();
        }
    }
    return {};
}

bool XmlPart::flag(QStringView name) const {
    return attribute(name) == u"1" || attribute(name) == u"true";
}

void XmlPart::fail(const std::string& message) {
    check(Error{message});
}

void XmlPart::check(const Status& status) {
    if (!status && !failure_) {
        failure_ = status.error();
    }
}

bool XmlPart::checkLength(qsizetype length) {
    if (std::cmp_greater(length, mostTokenBytes)) {
        fail(textTooLong);
    }
    return !failure_;
}

bool XmlPart::advance() {
    if (failure_ || xml_.atEnd()) {
        return false;
    }
    // They share the reader's buffers, which it would otherwise have to copy.
    attributes_.clear();
    const QXmlStreamReader::TokenType token = xml_.readNext();
    bytesInToken_ = 0;
    equalSignsInToken_ = 0;
    if (token == QXmlStreamReader::StartElement) {
        attributes_ = xml_.attributes();
        if (attributes_.size() > mostAttributes) {
            fail(tooManyAttributes);
        }
        if (++depth_ > limits::nesting) {
            fail("Its XML is nested deeper than the limit of 64 levels.");
        }
    } else if (token == QXmlStreamReader::EndElement) {
        --depth_;
    } else if (token == QXmlStreamReader::DTD && !xml_.entityDeclarations().isEmpty()) {
        fail("Its XML declares entities, which no workbook needs.");
    }
    return !failure_ && !xml_.hasError();
}

void XmlPart::admit(std::string_view bytes) {
    // More than the text of any cell in Excel has, so that it can only be a tag.
    constexpr std::size_t mostEqualSigns = 50'000;
    bytesInToken_ += bytes.size();
    equalSignsInToken_ += std::ranges::count(bytes, '=');
    checkLength(static_cast<qsizetype>(bytesInToken_));
    if (equalSignsInToken_ > mostEqualSigns) {
        fail(tooManyAttributes);
    }
}

Result<Package> Package::open(const std::string& bytes, const Progress& progress) {
    zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
    zip_t* archive =
        source != nullptr ? zip_open_from_source(source, ZIP_RDONLY, nullptr) : nullptr;
    if (archive == nullptr) {
        zip_source_free(source);
        return Error{
            "It is cut short or damaged. If it is still being saved or copied, try again."};
    }
    Package package;
    package.archive_.reset(archive, zip_discard);
    package.progress_ = progress;
    for (zip_int64_t index = 0; index < zip_get_num_entries(archive, 0); ++index) {
        zip_stat_t entry;
        if (zip_stat_index(archive, index, 0, &entry) != 0) {
            return Error{"It is damaged: " + std::string(zip_strerror(archive)) + "."};
        }
        if (entry.size > mostUnpackedBytes - package.totalBytes_) {
            return Error{unpacksTooFar};
        }
        package.totalBytes_ += entry.size;
        package.entries_[partKey(entry.name)] = {entry.index, entry.size};
    }
    return package;
}

bool Package::has(const QString& name) const {
    return entries_.contains(partKey(name));
}

Status Package::read(const QString& name, const std::function<void(XmlPart&)>& visit) {
    const auto found = entries_.find(partKey(name));
    if (found == entries_.end()) {
        return Error{damageIn(name, "is missing.")};
    }
    const std::size_t end = readBytes_ + found->second.size;
    if (end > mostUnpackedBytes) {
        return Error{unpacksTooFar};
    }
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
        zip_fopen_index(archive_.get(), found->second.index, 0), zip_fclose);
    if (!file) {
        return Error{"It cannot be unpacked: " + std::string(zip_strerror(archive_.get())) + "."};
    }
    PullDevice device;
    device.open(QIODevice::ReadOnly | QIODevice::Unbuffered);
    XmlPart part(device);
    device.pull = [&](char* data, qint64 room) -> qint64 {
        const zip_int64_t count = zip_fread(file.get(), data, room);
        const std::string_view piece(data, std::max<zip_int64_t>(count, 0));
        readBytes_ += piece.size();
        if (count < 0 || readBytes_ > end) {
            part.fail(damageIn(name, "cannot be unpacked."));
        }
        part.admit(piece);
        part.check(progress_.report("Reading the workbook", std::min(readBytes_, totalBytes_),
                                    totalBytes_));
        return part.failure_ ? -1 : count;
    };
    // This reads on to the end of the part, where libzip checks its CRC.
    part.forEachChild([&] { visit(part); });
    if (part.xml_.hasError()) {
        part.fail(damageIn(name, "is not XML. " + part.xml_.errorString().toStdString()));
    }
    return part.failure_ ? Status(*part.failure_) : Done{};
}

} // namespace playbench::editor
