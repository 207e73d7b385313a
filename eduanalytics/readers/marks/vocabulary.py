"""The words that head columns and rows, in the languages that exports most often come in.

Structure decides wherever it can. These lists settle the rest, and match whole headings only.
"""

import re
from functools import lru_cache

from eduanalytics.text import folding

_NOT_KEPT = re.compile(r"[^\w%#]|_")


@lru_cache(maxsize=2**12)
def fold(text: str) -> str:
    """A heading without case, accents, spaces and punctuation.

    >>> fold("E-Mail-Adresse"), fold("Prénom"), fold("Attempt #")
    ('emailadresse', 'prenom', 'attempt#')
    """
    return _NOT_KEPT.sub("", folding.fold(text))


def words(listing: str) -> frozenset[str]:
    """Comma-separated headings, folded."""
    return frozenset(map(fold, listing.split(",")))


NAME = words(
    "name, names, full name, your name, your full name, what is your name, student, wie heißt du,"
    "comment vous appelez-vous, cómo te llamas, students, student name, name of student,"
    "name of the student, student's name, student full name, pupil, player, nickname, respondent,"
    "pupil name, learner, learner name, candidate, candidate name, participant, examinee, person,"
    "first and last name, last first, last name first name, first name last name, surname first name,"
    "first name surname, name surname, vollständiger name, name vorname, vor- und nachname, schüler,"
    "schülerin, schüler/in, student/in, studierende, studierende/r, teilnehmer, teilnehmer/in, nom,"
    "nom complet, nom et prénom, nom prénom, étudiant, élève, nombre, nombre completo, nombre y apellidos,"
    "apellidos y nombre, estudiante, alumno, nome, nome completo, nome e cognome, aluno, studente, naam,"
    "volledige naam, leerling, namn, navn, nimi, имя, фио, 姓名, 氏名, 名前, 이름"
)
FIRST_NAME = words(
    "recipient first name,"
    "fname, f name, given, student first, preferred first name, primeiro nome, nome próprio, first name,"
    "first, given name, given names, forename, student first name, vorname, prénom, voornaam, förnamn,"
    "fornavn, etunimi, imię, křestní jméno, keresztnév, 名"
)
LAST_NAME = words(
    "recipient last name,"
    "lname, l name, family, second name, student last, student surname, zuname, último nome, last name,"
    "last, surname, family name, student last name, nachname, familienname, nom de famille, apellido,"
    "apellidos, cognome, sobrenome, apelido, achternaam, efternamn, etternavn, efternavn, sukunimi,"
    "nazwisko, příjmení, vezetéknév, soyadı, фамилия, 姓"
)
ID = words(
    "uin, pid, srn, usn, urn, nia, nim, ra, registration, student reference, pupil id, learner id, id,"
    "sid, uid, student id, student id number, your student id, student no, student #, student number,"
    "student code, id number, id no, sis id, sis user id, org defined id, external id, external ref,"
    "custom id, roll, roll no, roll number, reg no, registration no, registration number, enrolment no,"
    "enrollment no, enrollment number, admission no, matric no, matriculation number, candidate no,"
    "candidate number, candidate id, exam number, index no, index number, matrikelnummer, matrikelnr,"
    "matrikel, matr-nr, id-nummer, numéro d'identification, numéro étudiant, n° étudiant, matricule,"
    "número de id, número de identificação, matrícula, matricola, codice identificativo, studentnummer,"
    "dni, 学号, 学籍番号"
)
LOGIN = words(
    "uname, user name, campus email, school email, university email, username, user, user id, login,"
    "login id, sis login id, net id, zipgrade id, canvas id, email, email id, email address,"
    "student email, mail, e-mail-adresse, benutzername, anmeldename, nutzername, courriel,"
    "adresse de courriel, adresse e-mail, nom d'utilisateur, correo, correo electrónico,"
    "dirección de correo, nombre de usuario, nome de usuário, nome utente, gebruikersnaam, e-mailadres"
)
SECTION = words(
    "section, sections, section name, section names, sec, class, class name, quiz class, group, groups,"
    "tutor group, teaching group, form group, homeroom, stream, recitation, übungsgruppe, tutorium,"
    "lab group, lab section, tutorial, tutorial group, seminar group, cohort, batch, period, division,"
    "gruppe, gruppen, klasse, kurs, abschnitt, sektion, groupe, classe, grupo, sección, secção, seção,"
    "turma, sezione, gruppo, groep, klas, sectie"
)
TOTAL = words(
    "total, totals, tot, sum, score, total score, overall score, raw score, final score, points,"
    "total points, marks, mark, total marks, total mark, marks obtained, grand total, overall,"
    "number correct, number right, total correct, correct answers, points obtained, earned points,"
    "earned pts, points earned, num correct, gesamt, summe, gesamtpunktzahl, gesamtpunkte, punkte,"
    "punktzahl, somme, suma, soma, totale, totaal, puntos, puntuación, puntuación total, total de puntos,"
    "pontos, punti, punten, puntaje, pontuação, pontuação total, итого, 合計, 总分"
)
TOTAL_WORDS = words("total, totals, subtotal, sum, summe, zwischensumme, gesamt, totale, totaal, somme, suma")
MAXIMUM = words(
    "max, maximum, maxima, max marks, max mark, maximum marks, maximum mark, max points, max pts,"
    "maximum points, max score, maximum score, max possible, maximum possible, points possible,"
    "possible points, possible pts, possible, possible marks, possible score, marks possible,"
    "total possible, marks available, available marks, points available, available, out of, marks out of,"
    "full marks, full score, perfect score, worth, value, point value, weight, weightage, max punkte,"
    "maximale punkte, maximalpunktzahl, maximale punktzahl, max punktzahl, maximalpunkte, höchstpunktzahl,"
    "mögliche punkte, erreichbare punkte, erreichbar, barème, points possibles, note maximale, sur,"
    "máximo, puntos posibles, puntuación máxima, pontos possíveis, massimo, punteggio massimo,"
    "punti possibili, maximaal, max punten, mogelijke punten, 满分, 配点, cotação, cotações, valor,"
    "valor máximo, nota máxima, pontuação máxima, puntaje máximo, puntos máximos, baremo, points max,"
    "note max, maximumscore, maximale score, maximum punten, te behalen punten, максимум,"
    "максимальный балл, maks, maksimum, maksimal, skor maksimal, maxpoäng, tam puan"
)
STATISTIC = words(
    "average, averages, avg, mean, median, mode, min, minimum, highest, lowest, high, low, sd, std,"
    "std dev, stdev, standard deviation, variance, count, facility, difficulty, discrimination, % correct,"
    "percent correct, percent, percentage, %, class average, class mean, overall average, group average,"
    "average score, average mark, average %, mean score, mean %, durchschnitt, mittelwert, schnitt, ø,"
    "gesamtdurchschnitt, gruppendurchschnitt, standardabweichung, prozent, moyenne, moyenne globale,"
    "médiane, écart-type, pourcentage, promedio, promedio general, media, mediana, porcentaje, gemiddelde,"
    "平均, média geral, média da turma, moyenne de la classe, desvio padrão, desviación típica,"
    "desviación estándar, mediaan, standaarddeviatie, mínimo"
)
NUMBERING = words(
    "#, no, nr, n°, num, number, s no, sl no, sr no, serial, serial no, row, index, lfd nr, unnamed 0"
)
REMARK = words(
    "comment, comments, note, notes, remark, remarks, feedback, bemerkung, bemerkungen, kommentar,"
    "anmerkung, notizen, commentaire, commentaires, remarques, comentarios, observaciones, opmerkingen"
)
ADJUSTMENT = words(
    "curve, adjustment, adjustments, point adjustment, fudge, fudge points, penalty, late penalty"
)
RESULT = words(
    "grade, final grade, letter grade, letter, rank, percentile, result, pass, passed, gpa, curved,"
    "scaled, scaled score, z score, %, percent, percentage, accuracy, correct, incorrect, wrong, right,"
    "blank, omitted, skipped, unanswered, unattempted, attempted, incorrect answers, n correct,"
    "n incorrect, num questions, rang, platz, note, prozent, nota, calificación, cijfer, voto, nota final,"
    "calificación final, note finale, endnote, eindcijfer"
)
NOT_A_QUESTION = (
    REMARK
    | ADJUSTMENT
    | RESULT
    | words(
        "tutor, instructor, lecturer, department, institution, school, programme, program, major,"
        "position, status, state, age, year, gender, sex, seat, room, table, set, team, attendance,"
        "absences, late, lateness, days late, time, time taken, duration, minutes, marker, grader, ta,"
        "teacher, phone, credits, semester, term, course, section id, submission id, view count,"
        "submission count, quiz name, alter"
    )
)
TIME_WORDS = words(
    "seconds, secs, minutes, mins, duration, lateness, timestamp, sekunden, minuten, dauer, durée"
)
ATTEMPT = words(
    "attempt, attempt #, attempt no, attempt number, try, versuch, tentative, intento, tentativa, poging"
)
TIMESTAMP = words(
    "timestamp, zeitstempel, horodateur, horodatage, marca temporal, carimbo de data/hora, tijdstempel,"
    "informazioni cronologiche"
)
DATE = TIMESTAMP | words("date, submitted, submission time, completed, completion time, datum, fecha")
VERSION = words(
    "version, key version, exam version, test version, paper version, test form, variant, variante,"
    "versión, versie, exam set, question set, paper set, booklet"
)
QUESTION = words(
    "question, questions, q, qn, q no, q #, question no, question #, question number, question id,"
    "question label, item, items, item id, item no, item number, problem, problems, task, exercise, frage,"
    "fragen, aufgabe, aufgaben, exercice, pregunta, preguntas, ejercicio, questão, domanda, vraag, opgave,"
    "qid, question name, problem id, problem name, problem number, item name"
)
ASSESSMENT = words(
    "assignment, assignment name, assignment title, assessment, assessment name, quiz, test, exam,"
    "activity, criterion, criteria, part, subpart, subquestion, component, teil, teilaufgabe"
)
WORDING = words(
    "text, question text, q text, wording, prompt, stem, title, question title, description, fragetext,"
    "aufgabentext, énoncé, enunciado"
)
SKILL = words(
    "competência, competências, objectifs, objetivos, leerdoel, leerdoelen, vaardigheden, skill, skills,"
    "skill name, skill(s) tested, skills tested, skills needed, learning outcome, learning outcomes,"
    "outcome, outcomes, learning objective, learning objectives, objective, objectives, lo, los, topic,"
    "topics, tag, tags, concept, concepts, competency, competencies, competence, attribute, attributes,"
    "standard, standards, knowledge component, kc, category, kompetenz, kompetenzen, fähigkeit,"
    "fähigkeiten, fertigkeit, lernziel, lernziele, thema, themen, compétences, habilidad, habilidades,"
    "competencia, competencias, vaardigheid"
)
NO_MARK = words(
    "-, abs, absent, a, ab, ex, exc, excused, exempt, n/a, nan, null, none, missing, m, sick, ill, dns,"
    "tbd, pending, ungraded, not graded, not yet graded, requires grading, needs grading, in progress,"
    "fehlt, krank, abwesend, entschuldigt, bewertung notwendig, absente, excusé, ausente, assente,"
    "afwezig, not started, not attempted, not available, not submitted, no submission, late,"
    "overdue, locked, assigned, not assigned, submitted, turned in, not turned in, awaiting review"
)
PLACEHOLDERS = frozenset(
    {"", "-", "--", "–", "—", ".", "NA", "N/A", "n/a", "#N/A", "nan", "NaN", "null", "NULL"}
)
"""What programs and people put in a cell that has nothing to say. Not folded: Na is a name."""
TEST_STUDENT = words(
    "test student, student test, demo student, student demo, zzdemo zzstudent, zzstudent zzdemo,"
    "testteilnehmer, testteilnehmer/in, teststudent/in, étudiant test, test étudiant,"
    "estudiante de prueba, prueba estudiante de, de prueba estudiante, aluno de teste, studente di prova,"
    "testcursist"
)

_QUESTION_LABEL = re.compile(
    r"(?:q|qn|qu|ques|question|item|problem|prob|task|ex|exercise|frage|aufgabe|aufg|exercice|pregunta|ejercicio|"
    r"questão|domanda|vraag|opgave)[\s._#-]{0,3}\d{1,4}(?!\d)",
    re.IGNORECASE,
)
_WORD = re.compile(r"[^\W\d_]+|%")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_BONUS = re.compile(r"\b(?:bonus|extra.?credit|zusatz|ec$)", re.IGNORECASE)
_NUMBERED = re.compile(r"\d{1,3}(?:[.,]\d{1,2}){0,3}\s?\(?[a-z]{0,3}[.)]?", re.IGNORECASE)


def folded_words(text: str) -> list[str]:
    """The words of a heading or a label, each folded.

    >>> folded_words("Q1 % Réussite")
    ['q', '%', 'reussite']
    """
    return [fold(word) for word in _WORD.findall(_HUMP.sub(" ", text[:200]))]


def is_bonus(heading: str) -> bool:
    """Whether a heading says bonus or extra credit."""
    return bool(_BONUS.search(heading))


def names_question(label: str) -> bool:
    """Whether a label starts as "Q1" or "Aufgabe 2" does."""
    return bool(_QUESTION_LABEL.match(label))


def numbers_question(label: str) -> bool:
    """Whether a label is "Q1" or the like, or a bare "3", "1.2" or "4(b)"."""
    return names_question(label) or bool(_NUMBERED.fullmatch(label))
