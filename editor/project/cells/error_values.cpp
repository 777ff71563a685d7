#include "editor/project/cells/error_values.h"

#include <QRegularExpression>

namespace playbench::editor {

bool isErrorValue(std::string_view text) {
    // Nearly all end in '!' or '?'. The rest are the translations of "#N/A", and LibreOffice's
    // codes.
    static const QRegularExpression error(
        R"(\A(#[¡¿]?[\p{Lu}\p{Lo}][\p{Lu}\p{Lo}\d/_. -]*[!?]|#\p{Lu}/\p{Lu}|)"
        R"(#(NV|NB|YOK|SAKNAS|PUUTTUU|HIÁNYZIK|NEDOSTUPNÝ|NENÍ_K_DISPOZICI|GETTING_DATA|FMT)|)"
        R"((Err|Erro|Error|Errore|Fehler|Fout|Fel|Feil|Fejl|Virhe|Chyba|Hiba|Hata|Błąd|Ошибка|)"
        R"(エラー|错误|錯誤) ?: ?5\d\d)\z)");
    constexpr std::size_t longest = 60;
    return text.size() <= longest &&
           (text.starts_with('#') || text.find(':') != std::string_view::npos) &&
           error.match(QString::fromUtf8(QByteArrayView(text))).hasMatch();
}

} // namespace playbench::editor
