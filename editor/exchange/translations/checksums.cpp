#include "editor/exchange/translations/checksums.h"

#include <QCryptographicHash>
#include <QStringList>

namespace playbench::editor {

std::string checksumOf(const std::string& text, std::size_t bytes) {
    if (text.empty()) {
        return "";
    }
    const QByteArray plain =
        QByteArray::fromStdString(text).replace("\r\n", "\n").replace('\r', '\n');
    return QCryptographicHash::hash(plain, QCryptographicHash::Sha1)
        .left(static_cast<qsizetype>(bytes))
        .toHex()
        .toStdString();
}

void addChecksum(std::string& cell, const std::string& language, const std::string& text) {
    if (!text.empty()) {
        cell.append(cell.empty() ? "" : " ").append(language).append(":").append(checksumOf(text));
    }
}

std::string checksumIn(const std::string& cell, const std::string& language) {
    const QString start = QString::fromStdString(language + ":");
    for (const QString& part : QString::fromStdString(cell).simplified().split(' ')) {
        if (part.startsWith(start)) {
            return part.mid(start.size()).toStdString();
        }
    }
    return "";
}

} // namespace playbench::editor
