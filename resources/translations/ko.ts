<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="ko">
<context><name>stored</name>
<message><source> and more</source><translation> 외 다수</translation></message>
<message><source> at line {line}</source><translation> {line}번째 줄</translation></message>
<message><source> by {commit}</source><translation> (커밋 {commit})</translation></message>
<message><source>"@reboot" names no time</source><translation>"@reboot"에는 시각이 없습니다</translation></message>
<message><source>"every 30m", "weekdays at 9am", "tomorrow 8am" or "0 9 * * 1-5"</source><translation>"every 30m", "weekdays at 9am", "tomorrow 8am", "0 9 * * 1-5"</translation></message>
<message><source>"every other" is unclear with so many days</source><translation>요일이 여러 개일 때는 "every other"의 뜻이 불분명합니다</translation></message>
<message><source>"in {delay}" already gives the time</source><translation>"in {delay}"에 이미 시각이 들어 있습니다</translation></message>
<message><source>"{name}" has several time zones</source><translation>"{name}"에는 시간대가 여러 개 있습니다</translation></message>
<message><source>"{rest}" cannot be read as a day or a time</source><translation>"{rest}"을(를) 날짜나 시각으로 읽을 수 없습니다</translation></message>
<message><source>"{rest}" has no unit</source><translation>"{rest}"에 단위가 없습니다</translation></message>
<message><source>"{text}" can mean once or again and again</source><translation>"{text}"은(는) 한 번인지 반복인지 알 수 없습니다</translation></message>
<message><source>"{text}" has no unit</source><translation>"{text}"에 단위가 없습니다</translation></message>
<message><source>"{text}" is no time at all</source><translation>"{text}"은(는) 길이가 0입니다</translation></message>
<message><source>"{text}" is not a length of time</source><translation>"{text}"은(는) 시간 길이가 아닙니다</translation></message>
<message><source>"{text}" is not one date</source><translation>"{text}"은(는) 하나의 날짜가 아닙니다</translation></message>
<message><source>"{text}" is not one length of time</source><translation>"{text}"은(는) 하나의 시간 길이가 아닙니다</translation></message>
<message><source>"{time}" is not in the {part}</source><translation>"{time}"은(는) {part} 시간대가 아닙니다</translation></message>
<message><source>"{time}" mixes two clocks</source><translation>"{time}"에 12시간제와 24시간제가 섞여 있습니다</translation></message>
<message><source>"{words}" can be day first or month first</source><translation>"{words}"은(는) 일과 월의 순서가 불분명합니다</translation></message>
<message><source>"{words}" can mean two things</source><translation>"{words}"은(는) 두 가지로 읽을 수 있습니다</translation></message>
<message><source>"{words}" clashes with what comes before it</source><translation>"{words}"이(가) 앞의 내용과 충돌합니다</translation></message>
<message><source>"{words}" does not say when</source><translation>"{words}"만으로는 시각을 알 수 없습니다</translation></message>
<message><source>"{words}" is a time zone</source><translation>"{words}"은(는) 시간대입니다</translation></message>
<message><source>"{words}" is not an exact day</source><translation>"{words}"은(는) 정확한 날짜가 아닙니다</translation></message>
<message><source>"{words}" is not part of a schedule</source><translation>"{words}"은(는) 일정의 일부가 아닙니다</translation></message>
<message><source>"{words}" is unclear alone</source><translation>"{words}"만으로는 불분명합니다</translation></message>
<message><source>#{id} asks nothing now. It was not added from here, so comment on it in the app</source><translation>#{id}은(는) 지금 묻는 것이 없습니다. 여기서 추가한 카드가 아니므로 앱에서 댓글을 쓰세요</translation></message>
<message><source>#{id} came to the same lesson</source><translation>#{id}에서도 같은 교훈을 얻었습니다</translation></message>
<message><source>#{id} has a new result to come</source><translation>#{id}의 새 결과를 기다립니다</translation></message>
<message><source>#{id} has asked something else since</source><translation>#{id}이(가) 그 뒤에 다른 질문을 했습니다</translation></message>
<message><source>#{id} has edited a folder of yours</source><translation>#{id}이(가) 사용자의 폴더를 수정했습니다</translation></message>
<message><source>#{id} is about the same, and waits behind this</source><translation>#{id}도 같은 주제이며 이 제안 뒤에서 대기 중입니다</translation></message>
<message><source>#{id} is another attempt at this task</source><translation>#{id}은(는) 이 작업의 다른 시도입니다</translation></message>
<message><source>#{id} is newer</source><translation>#{id}이(가) 더 최신입니다</translation></message>
<message><source>#{id} is not running, so there is nothing to stop</source><translation>#{id}은(는) 실행 중이 아니어서 중지할 것이 없습니다</translation></message>
<message><source>#{id} is not waiting to be started</source><translation>#{id}은(는) 시작을 기다리는 카드가 아닙니다</translation></message>
<message><source>#{id} said the same</source><translation>#{id}도 같은 내용입니다</translation></message>
<message><source>#{id} was accepted instead</source><translation>#{id}이(가) 대신 수락되었습니다</translation></message>
<message><source>#{id}'s</source><translation>#{id}</translation></message>
<message><source>#{id}, which comes after it</source><translation>후속 카드 #{id}</translation></message>
<message><source>#{id}: {why}</source><translation>#{id}: {why}</translation></message>
<message><source>#{other}, an alternative to card {id}, has been accepted</source><translation>{id}번 카드의 대안인 #{other}이(가) 수락되었습니다</translation></message>
<message><source>#{other}, an alternative to card {id}, has been delivered</source><translation>{id}번 카드의 대안인 #{other}이(가) 이미 반영되었습니다</translation></message>
<message><source>#{other}, an alternative to card {id}, is being accepted</source><translation>{id}번 카드의 대안인 #{other}을(를) 수락하는 중입니다</translation></message>
<message><source>, after a commit of your uncommitted work in {paths}</source><translation>, {paths}의 커밋하지 않은 작업을 먼저 커밋함</translation></message>
<message><source>, as your pre-commit hook changed it</source><translation>, pre-commit 훅이 고친 내용 포함</translation></message>
<message><source>, without its check</source><translation>, 검사 없이</translation></message>
<message><source>, without your {name} hook</source><translation>, {name} 훅 없이</translation></message>
<message><source>. Its changes to {paths} are not delivered, and stay in its copy</source><translation>. {paths}의 변경은 전달되지 않고 사본에 남습니다</translation></message>
<message><source>. Left out: {paths}</source><translation>. 제외한 파일: {paths}</translation></message>
<message><source>/help lists them</source><translation>/help로 목록을 보세요</translation></message>
<message><source>/list shows them</source><translation>/list로 볼 수 있습니다</translation></message>
<message><source>/show tells how it stands</source><translation>/show로 상태를 보세요</translation></message>
<message><source>0 means no limit</source><translation>0은 제한 없음을 뜻합니다</translation></message>
<message><source>1 hour</source><translation>1시간</translation></message>
<message><source>1 minute</source><translation>1분</translation></message>
<message><source>1 second</source><translation>1초</translation></message>
<message><source>; as the board's set-up command, `{command}` would install them</source><translation>; 보드의 준비 명령으로 `{command}`을(를) 쓰면 설치됩니다</translation></message>
<message><source>; the conflicts are marked in {paths}</source><translation>; 충돌은 {paths}에 표시되어 있습니다</translation></message>
<message><source>; {paths} stayed where it was, with files that are not the card's to move or delete</source><translation>; {paths}에는 카드가 옮기거나 지울 수 없는 파일이 있어 그대로 두었습니다</translation></message>
<message><source>A ChatGPT account is already signed in</source><translation>ChatGPT 계정이 이미 로그인되어 있습니다</translation></message>
<message><source>A ChatGPT plan takes no key</source><translation>ChatGPT 요금제에는 키를 쓰지 않습니다</translation></message>
<message><source>A base branch needs a folder in a git repository</source><translation>기준 브랜치를 쓰려면 git 저장소 안의 폴더가 필요합니다</translation></message>
<message><source>A binary file of {count:,} bytes</source><translation>{count:,}바이트의 바이너리 파일</translation></message>
<message><source>A branch cannot hold its changes inside a submodule ({paths})</source><translation>서브모듈 안의 변경({paths})은 브랜치에 담을 수 없습니다</translation></message>
<message><source>A card asks before it spends more than {card}, and all cards at {day} a day. Settings › Limits changes that.</source><translation>카드 하나가 {card}, 모든 카드가 하루에 {day}을(를) 넘게 쓰기 전에 먼저 묻습니다. 설정 › 한도에서 바꿀 수 있습니다.</translation></message>
<message><source>A card cannot work in the app's own home folder</source><translation>앱의 홈 폴더에서는 카드가 작업할 수 없습니다</translation></message>
<message><source>A card that is part of a plan cannot recur</source><translation>계획에 속한 카드는 반복할 수 없습니다</translation></message>
<message><source>A card that works in place has no base branch</source><translation>폴더에서 직접 작업하는 카드에는 기준 브랜치가 없습니다</translation></message>
<message><source>A chat is always with Hermes</source><translation>채팅은 항상 Hermes와 합니다</translation></message>
<message><source>A check needs the terminal toolset</source><translation>검사에는 terminal 도구 모음이 필요합니다</translation></message>
<message><source>A column's limit is a number of cards up to 10,000</source><translation>열 한도는 10,000 이하의 카드 수입니다</translation></message>
<message><source>A command cannot hold a NUL character</source><translation>명령에는 NUL 문자를 넣을 수 없습니다</translation></message>
<message><source>A command to run first needs the terminal toolset</source><translation>먼저 실행할 명령에는 terminal 도구 모음이 필요합니다</translation></message>
<message><source>A command was ended, as {cause}.</source><translation>명령을 종료했습니다: {cause}.</translation></message>
<message><source>A conflict is still marked in {paths}</source><translation>{paths}에 아직 충돌 표시가 있습니다</translation></message>
<message><source>A container of {image} would not start ({why})</source><translation>{image} 컨테이너를 시작하지 못했습니다({why})</translation></message>
<message><source>A copy of its files needs {needed:,} MB, and the disk of {path} has {free:,} MB left</source><translation>파일을 복사하려면 {needed:,} MB가 필요하지만 {path}의 디스크에는 {free:,} MB만 남았습니다</translation></message>
<message><source>A copy of its folder needs git {version} or newer</source><translation>폴더 사본을 만들려면 git {version} 이상이 필요합니다</translation></message>
<message><source>A destination's name is one word, in Latin letters, that is not a platform's</source><translation>받는 곳의 이름은 플랫폼 이름이 아닌 로마자 한 단어여야 합니다</translation></message>
<message><source>A file that ends in ~card or ~person is that side's version; put it in its place, or delete it</source><translation>~card 또는 ~person으로 끝나는 파일은 각 쪽의 버전입니다. 제자리로 옮기거나 삭제하세요</translation></message>
<message><source>A key is one line of up to {longest:,} characters</source><translation>키는 {longest:,}자 이하의 한 줄입니다</translation></message>
<message><source>A key's name has only letters, digits and _, such as DAYTONA_API_KEY</source><translation>키 이름에는 DAYTONA_API_KEY처럼 문자, 숫자, _만 쓸 수 있습니다</translation></message>
<message><source>A lesson could not be proposed ({cause}).</source><translation>교훈을 제안하지 못했습니다({cause}).</translation></message>
<message><source>A local server</source><translation>로컬 서버</translation></message>
<message><source>A memory cannot hold a NUL, or a line with only §, which parts memories</source><translation>기억에는 NUL이나 구분자인 §만 있는 줄을 넣을 수 없습니다</translation></message>
<message><source>A memory is one fact of at most {n} characters</source><translation>기억은 {n}자 이하의 사실 하나입니다</translation></message>
<message><source>A message to {address} could not be sent. {why}</source><translation>{address}(으)로 메시지를 보낼 수 없었습니다. {why}</translation></message>
<message><source>A model can be chosen only when a card is started</source><translation>모델은 카드를 시작할 때만 선택할 수 있습니다</translation></message>
<message><source>A part of this card was lost when the state file was damaged.</source><translation>상태 파일이 손상되어 이 카드의 일부가 사라졌습니다.</translation></message>
<message><source>A path or a pattern cannot hold a NUL character</source><translation>경로나 패턴에는 NUL 문자를 넣을 수 없습니다</translation></message>
<message><source>A platform's tools are chosen in the app, under Settings › Tools</source><translation>플랫폼의 도구는 앱의 설정 › 도구에서 선택합니다</translation></message>
<message><source>A profile cannot replace itself</source><translation>프로필을 자기 자신으로 대체할 수 없습니다</translation></message>
<message><source>A profile has no setting “{name}”</source><translation>프로필에 “{name}” 설정이 없습니다</translation></message>
<message><source>A profile's name is one word that no other has</source><translation>프로필 이름은 중복되지 않는 한 단어여야 합니다</translation></message>
<message><source>A proposal in conflict cannot be tried</source><translation>충돌이 있는 제안은 시험할 수 없습니다</translation></message>
<message><source>A proposal is only reviewed</source><translation>제안은 검토만 할 수 있습니다</translation></message>
<message><source>A proposal or a recurring card cannot be part of a plan</source><translation>제안이나 반복 카드는 계획에 넣을 수 없습니다</translation></message>
<message><source>A pull request needs GitHub's `gh`</source><translation>풀 리퀘스트에는 GitHub의 `gh`가 필요합니다</translation></message>
<message><source>A quote in the command is not closed</source><translation>명령의 따옴표가 닫히지 않았습니다</translation></message>
<message><source>A recurring card stays in Backlog</source><translation>반복 카드는 백로그에 머뭅니다</translation></message>
<message><source>A request to Telegram failed: {why}</source><translation>Telegram 요청이 실패했습니다: {why}</translation></message>
<message><source>A running card, or a subagent, keeps its board</source><translation>실행 중인 카드나 하위 에이전트는 보드를 바꿀 수 없습니다</translation></message>
<message><source>A running card, or a subagent, keeps its folder</source><translation>실행 중인 카드나 하위 에이전트는 폴더를 바꿀 수 없습니다</translation></message>
<message><source>A schedule cannot repeat every "{period}"</source><translation>"{period}" 간격으로는 반복할 수 없습니다</translation></message>
<message><source>A schedule repeats at least every year</source><translation>일정은 적어도 1년에 한 번 반복해야 합니다</translation></message>
<message><source>A server has either a command or an address</source><translation>서버에는 명령이나 주소 중 하나가 있어야 합니다</translation></message>
<message><source>A server's name is one word, in Latin letters, that no other has</source><translation>서버 이름은 다른 서버와 겹치지 않는 로마자 한 단어여야 합니다</translation></message>
<message><source>A sign-in is not sent over plain HTTP</source><translation>암호화되지 않은 HTTP로는 로그인 정보를 보내지 않습니다</translation></message>
<message><source>A single run has a single day</source><translation>한 번 실행에는 날짜가 하나여야 합니다</translation></message>
<message><source>A single run has a single time</source><translation>한 번 실행에는 시각이 하나여야 합니다</translation></message>
<message><source>A skill cannot do without SKILL.md</source><translation>스킬에는 SKILL.md가 꼭 필요합니다</translation></message>
<message><source>A subagent cannot be part of a plan</source><translation>하위 에이전트는 계획에 넣을 수 없습니다</translation></message>
<message><source>A subagent has at most its parent's tools</source><translation>하위 에이전트는 상위 카드의 도구만 쓸 수 있습니다</translation></message>
<message><source>A subagent, or a card in mid-run, keeps its agent</source><translation>하위 에이전트나 실행 중인 카드는 에이전트를 바꿀 수 없습니다</translation></message>
<message><source>A subagent, or a card in mid-run, keeps its profile</source><translation>하위 에이전트나 실행 도중인 카드는 프로필을 바꿀 수 없습니다</translation></message>
<message><source>A test message is queued for the bot.</source><translation>테스트 메시지를 봇의 대기열에 넣었습니다.</translation></message>
<message><source>A test message was sent.</source><translation>테스트 메시지를 보냈습니다.</translation></message>
<message><source>A trial has 1 to {most} runs of each side</source><translation>시험은 양쪽을 각각 1~{most}회 실행합니다</translation></message>
<message><source>A window of {window:,} tokens has room for only {kept} of the agent's {wanted} tools</source><translation>{window:,} 토큰 크기의 컨텍스트 창에는 에이전트의 도구 {wanted}개 중 {kept}개만 들어갑니다</translation></message>
<message><source>About you</source><translation>나에 대해</translation></message>
<message><source>Accepting the plan also delivers {cards}, which worked in another folder</source><translation>계획을 수락하면 다른 폴더에서 작업한 {cards}도 반영됩니다</translation></message>
<message><source>Access to Spotify was not granted</source><translation>Spotify 접근이 허용되지 않았습니다</translation></message>
<message><source>Access to {name} was not granted</source><translation>{name} 접근이 허용되지 않았습니다</translation></message>
<message><source>Added a card: {title}</source><translation>카드 추가함: {title}</translation></message>
<message><source>Added to your proposal #{card}.</source><translation>제안 #{card}에 추가했습니다.</translation></message>
<message><source>Adding a card: {title}</source><translation>카드 추가 중: {title}</translation></message>
<message><source>After midnight it is the next day</source><translation>자정 이후는 다음 날입니다</translation></message>
<message><source>Allowed: {request}</source><translation>허용함: {request}</translation></message>
<message><source>An MCP server has no setting “{name}”</source><translation>MCP 서버에는 “{name}” 설정이 없습니다</translation></message>
<message><source>An agent cannot add a schedule here</source><translation>An agent cannot add a schedule here</translation></message>
<message><source>An agent has no setting “{name}”</source><translation>에이전트에는 “{name}” 설정이 없습니다</translation></message>
<message><source>An earlier run of this schedule has a proposal open, which is enough</source><translation>An earlier run of this schedule has a proposal open, which is enough</translation></message>
<message><source>An export brings its own boards</source><translation>내보낸 파일에는 보드가 들어 있습니다</translation></message>
<message><source>An import's skills, memories or settings are still waiting ({cause})</source><translation>가져온 스킬, 기억 또는 설정이 아직 대기 중입니다({cause})</translation></message>
<message><source>An interval does not go with a time of day</source><translation>간격과 시각은 함께 쓸 수 없습니다</translation></message>
<message><source>Another agent cannot be kept from commands or files, which this card has turned off</source><translation>이 카드는 명령이나 파일을 꺼 두었는데, 다른 에이전트에게는 그 제한을 적용할 수 없습니다</translation></message>
<message><source>Another agent cannot work in your whole home folder</source><translation>다른 에이전트는 홈 폴더 전체에서 작업할 수 없습니다</translation></message>
<message><source>Another agent needs the network, which the card's profile turns off</source><translation>다른 에이전트에는 네트워크가 필요한데 카드의 프로필이 네트워크를 끕니다</translation></message>
<message><source>Another agent needs the sandbox or the local backend, with bash</source><translation>다른 에이전트에는 bash가 있는 샌드박스나 로컬 백엔드가 필요합니다</translation></message>
<message><source>Another agent takes over</source><translation>다른 에이전트가 이어받습니다</translation></message>
<message><source>Another attempt at the task of #{id}</source><translation>#{id} 작업의 다른 시도입니다</translation></message>
<message><source>Another attempt needs an agent or a model</source><translation>다른 시도에는 에이전트나 모델이 필요합니다</translation></message>
<message><source>Another card is still renewing the Spotify sign-in</source><translation>다른 카드가 Spotify 로그인을 갱신하는 중입니다</translation></message>
<message><source>Another import is under way</source><translation>다른 가져오기가 진행 중입니다</translation></message>
<message><source>Another process is still renewing the ChatGPT sign-in</source><translation>다른 프로세스가 아직 ChatGPT 로그인을 갱신하고 있습니다</translation></message>
<message><source>Another program has {path} open</source><translation>다른 프로그램이 {path}을(를) 열고 있습니다</translation></message>
<message><source>Another program keeps {path} locked</source><translation>다른 프로그램이 {path}을(를) 잠그고 있습니다</translation></message>
<message><source>Another program or a webhook takes this bot's messages</source><translation>다른 프로그램이나 웹훅이 이 봇의 메시지를 받고 있습니다</translation></message>
<message><source>Another server can be chosen only in the app</source><translation>다른 서버는 앱에서만 선택할 수 있습니다</translation></message>
<message><source>Another skill there is also named {name}</source><translation>그곳의 다른 스킬도 이름이 {name}입니다</translation></message>
<message><source>Answered</source><translation>답변함</translation></message>
<message><source>Answers a question about a picture, with a model that can see.</source><translation>그림을 볼 수 있는 모델로 그림에 대한 질문에 답합니다.</translation></message>
<message><source>Answers a question about a video, from sampled frames.</source><translation>추출한 프레임으로 동영상에 대한 질문에 답합니다.</translation></message>
<message><source>AppArmor keeps bubblewrap from making namespaces</source><translation>AppArmor가 bubblewrap의 네임스페이스 생성을 막고 있습니다</translation></message>
<message><source>Applied to your folder</source><translation>폴더에 적용했습니다</translation></message>
<message><source>Approved</source><translation>승인됨</translation></message>
<message><source>Approved #{id}</source><translation>#{id} 승인함</translation></message>
<message><source>Apr</source><translation>4월</translation></message>
<message><source>April</source><translation>4월</translation></message>
<message><source>Archive a skill</source><translation>스킬 보관</translation></message>
<message><source>Archived</source><translation>보관됨</translation></message>
<message><source>Archives {name}</source><translation>{name} 보관</translation></message>
<message><source>Asked: {question}</source><translation>질문함: {question}</translation></message>
<message><source>Asking: {question}</source><translation>질문 중: {question}</translation></message>
<message><source>Asks to act on a web page</source><translation>허용 요청: 웹 페이지에서 작업</translation></message>
<message><source>Asks to act, with {toolset}</source><translation>{toolset} 사용 허용을 요청합니다</translation></message>
<message><source>Asks to change git's own files</source><translation>git 내부 파일 변경 허용을 요청합니다</translation></message>
<message><source>Asks to connect to a local or private address</source><translation>로컬 또는 사설 주소에 연결하려고 합니다</translation></message>
<message><source>Asks to connect to a service on your machine</source><translation>이 컴퓨터의 서비스에 연결하려고 합니다</translation></message>
<message><source>Asks to go beyond diagnosing, with {name}</source><translation>진단 범위를 넘는 {name} 사용 허용을 요청합니다</translation></message>
<message><source>Asks to run outside the sandbox</source><translation>샌드박스 밖 실행 허용을 요청합니다</translation></message>
<message><source>Asks to run something on Home Assistant's host</source><translation>허용 요청: Home Assistant 호스트에서 실행</translation></message>
<message><source>Asks to type into a command outside the sandbox</source><translation>샌드박스 밖 명령에 대한 입력 허용을 요청합니다</translation></message>
<message><source>Asks to use your screen, pointer or keyboard</source><translation>허용 요청: 화면, 포인터 또는 키보드 사용</translation></message>
<message><source>Asks to write outside its folder</source><translation>폴더 밖 쓰기 허용을 요청합니다</translation></message>
<message><source>Asks to {danger}</source><translation>허용 요청: {danger}</translation></message>
<message><source>Asks you, with up to four choices.</source><translation>선택지를 최대 네 개까지 주고 질문합니다.</translation></message>
<message><source>Aug</source><translation>8월</translation></message>
<message><source>August</source><translation>8월</translation></message>
<message><source>Automatic trials were turned off.</source><translation>자동 시험이 꺼졌습니다.</translation></message>
<message><source>Backlog</source><translation>백로그</translation></message>
<message><source>Breaking a card down needs the kanban toolset and a model that is not tiny</source><translation>카드를 나누려면 kanban 도구 모음과 초소형이 아닌 모델이 필요합니다</translation></message>
<message><source>Breaking it down</source><translation>작업을 나누는 중</translation></message>
<message><source>Broken down into {n} cards</source><translation>카드 {n}개로 나눔</translation></message>
<message><source>Brought in the newer work of your folder</source><translation>폴더의 최신 작업을 가져옴</translation></message>
<message><source>Budgets hold only as far as {agent} reports its use. So the card also asks after {steps:,} steps, and after {minutes:,} min without a cost</source><translation>예산은 {agent}이(가) 사용량을 알려 주는 만큼만 적용됩니다. 그래서 {steps:,}단계가 지나거나 비용 보고 없이 {minutes:,}분이 지나도 계속할지 묻습니다</translation></message>
<message><source>Called {domain}.{service}</source><translation>{domain}.{service} 호출함</translation></message>
<message><source>Calling {domain}.{service}</source><translation>{domain}.{service} 호출 중</translation></message>
<message><source>Card {id} asks for permission</source><translation>카드 {id}이(가) 허용을 요청하고 있습니다</translation></message>
<message><source>Card {id} cannot come after {other}</source><translation>{id}번 카드는 {other} 뒤에 올 수 없습니다</translation></message>
<message><source>Card {id} has an alternative, so it cannot recur</source><translation>{id}번 카드에는 대안이 있어 반복할 수 없습니다</translation></message>
<message><source>Card {id} has an alternative, so it cannot work in place</source><translation>{id}번 카드에는 대안이 있어 폴더에서 직접 작업할 수 없습니다</translation></message>
<message><source>Card {id} has been accepted</source><translation>{id}번 카드는 이미 수락되었습니다</translation></message>
<message><source>Card {id} has been edited since</source><translation>그사이 {id}번 카드가 편집되었습니다</translation></message>
<message><source>Card {id} has begun its work where it is</source><translation>{id}번 카드는 이미 현재 위치에서 작업을 시작했습니다</translation></message>
<message><source>Card {id} has comments that were not sent</source><translation>카드 {id}에 보내지 않은 댓글이 있습니다</translation></message>
<message><source>Card {id} has delivered nothing</source><translation>카드 {id}이(가) 반영한 것이 없습니다</translation></message>
<message><source>Card {id} has delivered to {branch}</source><translation>카드 {id}은(는) 이미 {branch}에 반영되었습니다</translation></message>
<message><source>Card {id} has gone on in the meantime</source><translation>그사이 {id}번 카드가 진행되었습니다</translation></message>
<message><source>Card {id} has no branch of its own, so there is only one way to accept it</source><translation>카드 {id}에는 자체 브랜치가 없어 수락 방법이 하나뿐입니다</translation></message>
<message><source>Card {id} has no copy from which to leave files out</source><translation>카드 {id}에는 파일을 제외할 사본이 없습니다</translation></message>
<message><source>Card {id} has no copy of a folder of yours</source><translation>카드 {id}에는 내 폴더의 사본이 없습니다</translation></message>
<message><source>Card {id} has no run to learn from</source><translation>{id}번 카드에는 배울 실행 기록이 없습니다</translation></message>
<message><source>Card {id} has no schedule</source><translation>{id}번 카드에는 일정이 없습니다</translation></message>
<message><source>Card {id} has no schedule yet</source><translation>{id}번 카드에는 아직 일정이 없습니다</translation></message>
<message><source>Card {id} has no starting checkpoint</source><translation>{id}번 카드에는 시작 체크포인트가 없습니다</translation></message>
<message><source>Card {id} has no trial under way, so there is nothing to stop</source><translation>{id}번 카드에는 진행 중인 시험이 없어 중지할 것이 없습니다</translation></message>
<message><source>Card {id} is a chat</source><translation>{id}번 카드는 채팅입니다</translation></message>
<message><source>Card {id} is a proposal</source><translation>{id}번 카드는 제안입니다</translation></message>
<message><source>Card {id} is a proposal or a subagent</source><translation>{id}번 카드는 제안이거나 하위 에이전트입니다</translation></message>
<message><source>Card {id} is a recurring card, or a run of one</source><translation>{id}번 카드는 반복 카드이거나 그 실행입니다</translation></message>
<message><source>Card {id} is a run of #{of}</source><translation>{id}번 카드는 #{of}의 실행입니다</translation></message>
<message><source>Card {id} is a step, and is only passed on</source><translation>카드 {id}은(는) 단계이므로 다음으로 넘기기만 합니다</translation></message>
<message><source>Card {id} is a subagent</source><translation>카드 {id}은(는) 하위 에이전트입니다</translation></message>
<message><source>Card {id} is a subagent, and has no diff of its own</source><translation>카드 {id}은(는) 하위 에이전트여서 자체 변경 사항이 없습니다</translation></message>
<message><source>Card {id} is at work in that folder</source><translation>{id}번 카드가 그 폴더에서 작업 중입니다</translation></message>
<message><source>Card {id} is in the merge queue</source><translation>{id}번 카드는 병합 대기 중입니다</translation></message>
<message><source>Card {id} is in {column}</source><translation>{id}번 카드는 {column} 열에 있습니다</translation></message>
<message><source>Card {id} is in {column} with nothing to approve</source><translation>{id}번 카드는 {column} 열에 있으며 승인할 것이 없습니다</translation></message>
<message><source>Card {id} is not a chat</source><translation>카드 {id}은(는) 채팅이 아닙니다</translation></message>
<message><source>Card {id} is not a skill proposal, so it cannot be tried</source><translation>{id}번 카드는 스킬 제안이 아니어서 시험할 수 없습니다</translation></message>
<message><source>Card {id} is removed, but not all of {folder} could be</source><translation>카드 {id}을(를) 삭제했지만 {folder}의 일부가 남았습니다</translation></message>
<message><source>Card {id} is under way</source><translation>카드 {id}이(가) 진행 중입니다</translation></message>
<message><source>Card {id} is working with this profile</source><translation>카드 {id}이(가) 이 프로필로 작업 중입니다</translation></message>
<message><source>Card {id} ran without the skills and memory tools, so it cannot propose anything</source><translation>{id}번 카드는 스킬과 기억 도구 없이 실행되어 제안할 수 없습니다</translation></message>
<message><source>Card {id} was delivered with #{end}</source><translation>카드 {id}은(는) #{end}와(과) 함께 반영되었습니다</translation></message>
<message><source>Card {id} was taken out of the merge queue</source><translation>카드 {id}이(가) 병합 대기열에서 빠졌습니다</translation></message>
<message><source>Card {id} works in place, so another attempt would start from its changes</source><translation>{id}번 카드는 폴더에서 직접 작업하므로 다른 시도가 그 변경 사항에서 시작하게 됩니다</translation></message>
<message><source>Card {later} builds on the work of card {id}</source><translation>카드 {later}이(가) 카드 {id}의 작업을 바탕으로 합니다</translation></message>
<message><source>Card {later} waits for card {id}, and would start</source><translation>카드 {later}이(가) 카드 {id}을(를) 기다리고 있어 시작되어 버립니다</translation></message>
<message><source>Card {other} was delivered on top of the same steps</source><translation>카드 {other}이(가) 같은 단계 위에 전달되었습니다</translation></message>
<message><source>Card {run}, a run of card {id}, is under way</source><translation>카드 {id}의 실행인 카드 {run}이(가) 진행 중입니다</translation></message>
<message><source>Cards are running</source><translation>카드 실행 중</translation></message>
<message><source>Cards get it without {files}; only plain files inside it, with portable names, are copied.</source><translation>카드에는 {files}을(를) 빼고 전달됩니다. 스킬 안에 있고 어느 시스템에서나 쓸 수 있는 이름의 일반 파일만 복사됩니다.</translation></message>
<message><source>Changed on both sides, so saved beside yours</source><translation>양쪽에서 변경되어 내 파일 옆에 저장함</translation></message>
<message><source>Check failed: {command}</source><translation>검사 실패: {command}</translation></message>
<message><source>Check passed: {command}</source><translation>검사 통과: {command}</translation></message>
<message><source>Checked training run {run_id}</source><translation>학습 실행 {run_id} 확인함</translation></message>
<message><source>Checking training run {run_id}</source><translation>학습 실행 {run_id} 확인 중</translation></message>
<message><source>Checking: {command}</source><translation>검사 중: {command}</translation></message>
<message><source>Chromium or Chrome; install one, or name it under Settings › Web</source><translation>Chromium 또는 Chrome(설치하거나 설정 › 웹에서 지정하세요)</translation></message>
<message><source>Clicked {ref}</source><translation>{ref} 클릭함</translation></message>
<message><source>Clicking {ref}</source><translation>{ref} 클릭 중</translation></message>
<message><source>Commands get placeholders for secrets</source><translation>명령에 비밀 값 대신 자리 표시자를 줍니다</translation></message>
<message><source>Commands get the real values of secrets</source><translation>명령에 실제 비밀 값을 줍니다</translation></message>
<message><source>Commands would run with all of your rights and no sandbox, as {cause}</source><translation>명령이 샌드박스 없이 사용자의 모든 권한으로 실행됩니다: {cause}</translation></message>
<message><source>Conflict: {why}</source><translation>충돌: {why}</translation></message>
<message><source>Connected as {bot}</source><translation>{bot}(으)로 연결됨</translation></message>
<message><source>Copying its folder: {done:,} of {total:,} files</source><translation>폴더 복사 중: 파일 {total:,}개 중 {done:,}개</translation></message>
<message><source>Cron has five fields and this has {count}</source><translation>cron 필드는 다섯 개인데 {count}개가 입력되었습니다</translation></message>
<message><source>Daytona did not turn the network off</source><translation>Daytona가 네트워크를 끄지 못했습니다</translation></message>
<message><source>Daytona did not turn the network on</source><translation>Daytona가 네트워크를 켜지 못했습니다</translation></message>
<message><source>Daytona discarded some of the output</source><translation>Daytona가 출력의 일부를 버렸습니다</translation></message>
<message><source>Dec</source><translation>12월</translation></message>
<message><source>December</source><translation>12월</translation></message>
<message><source>Deleted there, so moved to {folder}</source><translation>그쪽에서 삭제되어 {folder}(으)로 옮김</translation></message>
<message><source>Delivered with #{id}</source><translation>#{id}와(과) 함께 반영됨</translation></message>
<message><source>Denied: {request}</source><translation>거부함: {request}</translation></message>
<message><source>Devices: {action}</source><translation>기기: {action}</translation></message>
<message><source>Discord answered with status {status}.</source><translation>Discord의 응답 코드가 {status}입니다.</translation></message>
<message><source>Discord cannot be reached ({kind}).</source><translation>Discord에 연결할 수 없습니다({kind}).</translation></message>
<message><source>Discord does not accept the token</source><translation>Discord가 토큰을 받아들이지 않습니다</translation></message>
<message><source>Discord refused it ({status}): {why}</source><translation>Discord가 거부했습니다({status}): {why}</translation></message>
<message><source>Does short tasks and fixes simple bugs; for machines with 6 GB of memory or more.</source><translation>짧은 작업을 하고 간단한 버그를 고칩니다. 메모리가 6GB 이상인 컴퓨터용입니다.</translation></message>
<message><source>Done</source><translation>완료</translation></message>
<message><source>Downloading the voice, {percent}%</source><translation>음성 다운로드 중, {percent}%</translation></message>
<message><source>Downloading {title}</source><translation>{title} 다운로드 중</translation></message>
<message><source>Drop a skill</source><translation>스킬 제외</translation></message>
<message><source>Earlier steps were summarized</source><translation>이전 단계를 요약함</translation></message>
<message><source>Edited by you</source><translation>직접 편집함</translation></message>
<message><source>Edited on disk</source><translation>디스크에서 편집됨</translation></message>
<message><source>Edited {path}</source><translation>{path} 편집함</translation></message>
<message><source>Editing {path}</source><translation>{path} 편집 중</translation></message>
<message><source>Ended</source><translation>종료됨</translation></message>
<message><source>Ended without a run</source><translation>실행 없이 종료됨</translation></message>
<message><source>Entries lost from the history: {count:,}.</source><translation>기록에서 사라진 항목: {count:,}개.</translation></message>
<message><source>Every day</source><translation>매일</translation></message>
<message><source>Every hour at :{minute}</source><translation>매시 {minute}분</translation></message>
<message><source>Every hour, on the hour</source><translation>매시 정각</translation></message>
<message><source>Every leap year on {day} {month}</source><translation>윤년마다 {month} {day}일</translation></message>
<message><source>Every year on {day} {month}</source><translation>매년 {month} {day}일</translation></message>
<message><source>Every {number} days</source><translation>{number}일마다</translation></message>
<message><source>Every {number} weeks on {days}</source><translation>{number}주마다 {days}</translation></message>
<message><source>Every {n} months does not divide a year evenly</source><translation>{n}개월 간격으로는 1년을 고르게 나눌 수 없습니다</translation></message>
<message><source>Every {period}</source><translation>{period}마다</translation></message>
<message><source>Everything is paused</source><translation>모두 일시 중지됨</translation></message>
<message><source>Exported trajectories to {path}</source><translation>궤적을 {path}(으)로 내보냄</translation></message>
<message><source>Exporting trajectories to {path}</source><translation>궤적을 {path}(으)로 내보내는 중</translation></message>
<message><source>Failed: {name}</source><translation>실패: {name}</translation></message>
<message><source>Failed: {title}</source><translation>실패: {title}</translation></message>
<message><source>Feb</source><translation>2월</translation></message>
<message><source>February</source><translation>2월</translation></message>
<message><source>Fit only for trying the app.</source><translation>앱을 체험하는 용도로만 적합합니다.</translation></message>
<message><source>For all boards</source><translation>모든 보드 공통</translation></message>
<message><source>Forget a memory</source><translation>기억 잊기</translation></message>
<message><source>Found on disk</source><translation>디스크에서 발견됨</translation></message>
<message><source>Fri</source><translation>금</translation></message>
<message><source>Friday</source><translation>금요일</translation></message>
<message><source>Fridays</source><translation>금요일</translation></message>
<message><source>From its script: {call}</source><translation>스크립트에서: {call}</translation></message>
<message><source>Gave up</source><translation>포기함</translation></message>
<message><source>Git is not installed</source><translation>Git이 설치되어 있지 않습니다</translation></message>
<message><source>Give a card's number</source><translation>카드 번호를 입력하세요</translation></message>
<message><source>Giving up</source><translation>포기하는 중</translation></message>
<message><source>Goes on without undo, as you agreed</source><translation>동의한 대로 되돌리기 없이 계속합니다</translation></message>
<message><source>Going back</source><translation>뒤로 가는 중</translation></message>
<message><source>Heard from its subagents</source><translation>하위 에이전트의 보고를 받음</translation></message>
<message><source>Held</source><translation>보류됨</translation></message>
<message><source>Held until #{asking} can go on: {cause}</source><translation>#{asking}이(가) 진행될 때까지 보류: {cause}</translation></message>
<message><source>Hermes Desktop is open on this home but does not answer</source><translation>이 홈에서 Hermes Desktop이 열려 있지만 응답하지 않습니다</translation></message>
<message><source>If that is wrong, choose another encoding (--encoding NAME).</source><translation>잘못되었다면 다른 인코딩을 선택하세요(--encoding NAME).</translation></message>
<message><source>If that is wrong, choose another encoding.</source><translation>잘못되었다면 다른 인코딩을 선택하세요.</translation></message>
<message><source>In its trial, {worse} other cards did worse with it</source><translation>시험에서 다른 카드 {worse}개의 결과가 더 나빠졌습니다</translation></message>
<message><source>In the merge queue</source><translation>병합 대기 중</translation></message>
<message><source>In the starting checkpoint of card {id}, {path} is missing or damaged</source><translation>{id}번 카드의 시작 체크포인트에서 {path}이(가) 없거나 손상되었습니다</translation></message>
<message><source>In {file}, {cause}</source><translation>{file}에서 {cause}</translation></message>
<message><source>In {file}, {cause}, and no card runs until that is fixed</source><translation>{file}에서 {cause}. 고칠 때까지 카드가 실행되지 않습니다</translation></message>
<message><source>In {file}, {name} is set twice</source><translation>{file}에서 {name}이(가) 두 번 설정되어 있습니다</translation></message>
<message><source>In {file}, {name} must hold indented `name: value` lines, with a space after each colon</source><translation>{file}에서 {name}에는 들여 쓴 `name: value` 줄이 있어야 하고 콜론 뒤에 공백이 필요합니다</translation></message>
<message><source>In {file}, {section} must hold one-word names, each with its settings</source><translation>{file}에서 {section}에는 한 단어 이름과 각각의 설정이 있어야 합니다</translation></message>
<message><source>In {file}, {where} would not survive an edit</source><translation>{file}에서 {where}은(는) 편집하면 달라집니다</translation></message>
<message><source>In {path}, {name} must be {expected}</source><translation>{path}의 {name} 값이 잘못되었습니다(필요한 값: {expected})</translation></message>
<message><source>Installed from {source}</source><translation>{source}에서 설치함</translation></message>
<message><source>Interrupted: {title}</source><translation>중단됨: {title}</translation></message>
<message><source>Interrupted; it goes on where it was</source><translation>중단됨. 멈춘 곳에서 이어집니다</translation></message>
<message><source>It applies cleanly again</source><translation>다시 충돌 없이 적용할 수 있습니다</translation></message>
<message><source>It builds on your uncommitted work in {paths}</source><translation>{paths}의 커밋하지 않은 작업을 기반으로 합니다</translation></message>
<message><source>It cannot be reached, or refused the message</source><translation>연결할 수 없거나 메시지를 거부했습니다</translation></message>
<message><source>It cannot be read as a table, so it is shown as text.</source><translation>표로 읽을 수 없어 텍스트로 표시합니다.</translation></message>
<message><source>It changed no file, and what you accepted did.</source><translation>수락한 결과와 달리 파일을 바꾸지 않았습니다.</translation></message>
<message><source>It clashes with what you have staged</source><translation>스테이징한 내용과 충돌합니다</translation></message>
<message><source>It comes after #{id}, which was archived; restore that card, or go on without it.</source><translation>선행 카드 #{id}이(가) 보관되었습니다. 그 카드를 복원하거나 없이 진행하세요.</translation></message>
<message><source>It comes after cards on separate branches ({branches})</source><translation>선행 카드들이 서로 다른 브랜치에 있습니다({branches})</translation></message>
<message><source>It conflicts with later work in {paths}, so nothing was changed</source><translation>{paths}에서 이후 작업과 충돌하여 아무것도 바꾸지 않았습니다</translation></message>
<message><source>It conflicts with newer work in {paths}, so nothing was changed</source><translation>{paths}의 최신 작업과 충돌하여 아무것도 바꾸지 않았습니다</translation></message>
<message><source>It conflicts with the branch {branch} in {paths}</source><translation>{paths}에서 {branch} 브랜치와 충돌합니다</translation></message>
<message><source>It could not be delivered ({why}); try again.</source><translation>반영하지 못했습니다({why}). 다시 시도하세요.</translation></message>
<message><source>It cuts or rewrites {share} of the skill.</source><translation>스킬의 {share}를 삭제하거나 다시 씁니다.</translation></message>
<message><source>It did not finish, and the next run was due</source><translation>끝나기 전에 다음 실행 시각이 되었습니다</translation></message>
<message><source>It does not build on #{id} as that now stands</source><translation>#{id}의 현재 상태를 바탕으로 하지 않습니다</translation></message>
<message><source>It failed:&#10;{output}</source><translation>실패했습니다:&#10;{output}</translation></message>
<message><source>It gave up: {reason}</source><translation>포기했습니다: {reason}</translation></message>
<message><source>It goes on from #{id}, whose changes are not accepted yet</source><translation>아직 수락되지 않은 #{id}의 변경에서 이어 갑니다</translation></message>
<message><source>It has a placeholder for a secret in {paths}</source><translation>{paths}에 비밀 값의 자리 표시자가 있습니다</translation></message>
<message><source>It has been deleted</source><translation>삭제되었습니다</translation></message>
<message><source>It has had {n} runs already</source><translation>이미 {n}회 실행했습니다</translation></message>
<message><source>It has left placeholders for secrets in {paths}; tell it what to do.</source><translation>{paths}에 비밀 값의 자리 표시자를 남겼습니다. 어떻게 할지 알려 주세요.</translation></message>
<message><source>It has no accepted result to compare with</source><translation>비교할 수락된 결과가 없습니다</translation></message>
<message><source>It holds a command that runs a script from the web.</source><translation>웹에서 받은 스크립트를 실행하는 명령이 들어 있습니다.</translation></message>
<message><source>It holds a script that the agent can run: {paths}.</source><translation>에이전트가 실행할 수 있는 스크립트가 들어 있습니다: {paths}.</translation></message>
<message><source>It holds an HTML comment, which some viewers hide and the agent reads.</source><translation>일부 뷰어에는 보이지 않지만 에이전트는 읽는 HTML 주석이 들어 있습니다.</translation></message>
<message><source>It holds hidden characters: {codes}.</source><translation>숨은 문자가 들어 있습니다: {codes}.</translation></message>
<message><source>It is a link to nothing inside the source</source><translation>원본 안의 어떤 것도 가리키지 않는 링크입니다</translation></message>
<message><source>It is in the middle of a turn</source><translation>답하는 중입니다</translation></message>
<message><source>It is much like #{id}, which you rejected.</source><translation>이전에 거절한 제안(#{id})과 매우 비슷합니다.</translation></message>
<message><source>It is only for {platforms}.</source><translation>{platforms} 전용입니다.</translation></message>
<message><source>It is out of reach.</source><translation>연결할 수 없습니다.</translation></message>
<message><source>It is out of reach; messages wait until it is back.</source><translation>연결할 수 없습니다. 다시 연결될 때까지 메시지는 대기합니다.</translation></message>
<message><source>It is turned off.</source><translation>꺼져 있습니다.</translation></message>
<message><source>It needs the sandbox, which cannot be used, as {why}</source><translation>샌드박스가 필요하지만 사용할 수 없습니다({why})</translation></message>
<message><source>It no longer has a schedule</source><translation>일정이 제거됨</translation></message>
<message><source>It printed something:&#10;{output}</source><translation>출력이 있습니다:&#10;{output}</translation></message>
<message><source>It seems to hold a secret, which would be sent to the model with every card that loads it.</source><translation>비밀 정보가 들어 있는 것 같습니다. 이를 불러오는 모든 카드에서 모델로 전송됩니다.</translation></message>
<message><source>It sees placeholders for the secrets in {paths}</source><translation>{paths}의 비밀 값은 자리 표시자로 보입니다</translation></message>
<message><source>It starts from the results of {cards}</source><translation>{cards}의 결과에서 시작합니다</translation></message>
<message><source>It was archived.</source><translation>보관되었습니다.</translation></message>
<message><source>It was removed.</source><translation>제거되었습니다.</translation></message>
<message><source>It was still at work after {seconds:,} s</source><translation>{seconds:,}초가 지나도 끝나지 않았습니다</translation></message>
<message><source>It would overwrite {paths}, which it has not seen as it now is</source><translation>카드가 지금 상태를 보지 못한 {paths}을(를) 덮어쓰게 됩니다</translation></message>
<message><source>Its SKILL.md is a link</source><translation>SKILL.md가 링크입니다</translation></message>
<message><source>Its board allows this: {detail}</source><translation>보드에서 허용됨: {detail}</translation></message>
<message><source>Its branch holds a commit of your uncommitted work</source><translation>브랜치에 커밋하지 않았던 내 작업이 포함되어 있습니다</translation></message>
<message><source>Its changes are in your files, but are not committed, as {error}</source><translation>변경 사항이 파일에 반영되었지만 커밋되지는 않았습니다: {error}</translation></message>
<message><source>Its changes are the ones that you accepted.</source><translation>수락한 것과 같은 변경입니다.</translation></message>
<message><source>Its changes were no longer on {branch}</source><translation>변경 사항이 이미 {branch}에 없습니다</translation></message>
<message><source>Its check cannot run</source><translation>검사를 실행할 수 없습니다</translation></message>
<message><source>Its check fails once it is combined with your folder as it is now</source><translation>현재 폴더와 합치면 검사가 실패합니다</translation></message>
<message><source>Its check fails, as it already does without this card</source><translation>이 카드가 없어도 검사가 이미 실패합니다</translation></message>
<message><source>Its checkpoints have been pruned. Files that it overwrote or deleted can still be put back, but its own versions may no longer be shown, or be gone back to.</source><translation>체크포인트가 정리되었습니다. 덮어쓰거나 삭제한 파일은 되돌릴 수 있지만, 카드가 만든 버전은 보거나 복원하지 못할 수 있습니다.</translation></message>
<message><source>Its commit {commit} is no longer on {branch}</source><translation>커밋 {commit}이(가) 더 이상 {branch}에 없습니다</translation></message>
<message><source>Its commits will be delivered as one. {error}</source><translation>커밋은 하나로 합쳐 반영됩니다. {error}</translation></message>
<message><source>Its commits: {subjects}</source><translation>커밋: {subjects}</translation></message>
<message><source>Its copy has been removed, as it was delivered</source><translation>전달이 끝나 사본이 삭제되었습니다</translation></message>
<message><source>Its copy lacks your {paths}</source><translation>사본에 {paths}이(가) 없습니다</translation></message>
<message><source>Its dev server has ended: {output}</source><translation>개발 서버가 종료되었습니다: {output}</translation></message>
<message><source>Its engine is not responding</source><translation>엔진이 응답하지 않습니다</translation></message>
<message><source>Its first command needs the terminal toolset</source><translation>먼저 실행할 명령에 terminal 도구 모음이 필요합니다</translation></message>
<message><source>Its folder is too large to keep a copy of, or has a file that cannot be read</source><translation>폴더가 너무 커서 사본을 보관할 수 없거나 읽을 수 없는 파일이 있습니다</translation></message>
<message><source>Its folder would take minutes to copy, as it holds {amount} or more</source><translation>폴더에 {amount} 이상이 있어 복사에 몇 분이 걸립니다</translation></message>
<message><source>Its lines are the same</source><translation>내용이 같습니다</translation></message>
<message><source>Its name is too long or has hidden characters</source><translation>이름이 너무 길거나 숨은 문자가 들어 있습니다</translation></message>
<message><source>Its options were changed</source><translation>옵션이 변경됨</translation></message>
<message><source>Its process ended unexpectedly (see {log})</source><translation>프로세스가 예기치 않게 종료되었습니다({log} 참고)</translation></message>
<message><source>Its results could not be brought back. {problem}</source><translation>결과를 가져오지 못했습니다. {problem}</translation></message>
<message><source>Its run #{id} has not finished</source><translation>실행 #{id}이(가) 끝나지 않았습니다</translation></message>
<message><source>Its schedule allows this: {detail}</source><translation>일정에서 허용됨: {detail}</translation></message>
<message><source>Its schedule has ended</source><translation>일정이 종료됨</translation></message>
<message><source>Its subagents have ended</source><translation>하위 에이전트가 종료됨</translation></message>
<message><source>Its tools or profile changed</source><translation>도구 또는 프로필이 변경됨</translation></message>
<message><source>Jan</source><translation>1월</translation></message>
<message><source>January</source><translation>1월</translation></message>
<message><source>Jul</source><translation>7월</translation></message>
<message><source>July</source><translation>7월</translation></message>
<message><source>Jun</source><translation>6월</translation></message>
<message><source>June</source><translation>6월</translation></message>
<message><source>Keep the branch</source><translation>브랜치 유지</translation></message>
<message><source>Keeps the plan that the card shows.</source><translation>카드에 표시되는 계획을 관리합니다.</translation></message>
<message><source>Kept as the branch {branch}</source><translation>{branch} 브랜치로 유지함</translation></message>
<message><source>Later changes have built on this one, so it cannot be undone alone</source><translation>이후 변경이 이 변경을 기반으로 하여 이것만 취소할 수는 없습니다</translation></message>
<message><source>Leave the changes uncommitted</source><translation>커밋하지 않고 변경만 반영</translation></message>
<message><source>Left uncommitted in your folder</source><translation>폴더에 커밋하지 않은 채로 반영함</translation></message>
<message><source>Left uncommitted in your folder, as it builds on your uncommitted work</source><translation>커밋하지 않은 작업을 기반으로 하므로 폴더에 커밋하지 않은 채로 반영함</translation></message>
<message><source>Left uncommitted in your folder, as it changes a submodule</source><translation>서브모듈을 바꾸므로 커밋하지 않고 폴더에 두었습니다</translation></message>
<message><source>Left uncommitted in your folder, as its check passes only with your uncommitted work</source><translation>커밋하지 않은 작업이 있어야 검사를 통과하므로 커밋하지 않고 폴더에 두었습니다</translation></message>
<message><source>Let go on</source><translation>계속 진행하도록 함</translation></message>
<message><source>Library: {action}</source><translation>라이브러리: {action}</translation></message>
<message><source>Line {number} of {path} is not NAME=value</source><translation>{path}의 {number}번째 줄이 NAME=value 형식이 아닙니다</translation></message>
<message><source>Listed devices</source><translation>기기 목록 확인함</translation></message>
<message><source>Listed environments</source><translation>환경 목록 확인함</translation></message>
<message><source>Listed services</source><translation>서비스 목록 확인함</translation></message>
<message><source>Listed training runs</source><translation>학습 실행 목록 확인함</translation></message>
<message><source>Listing devices</source><translation>기기 목록 확인 중</translation></message>
<message><source>Listing environments</source><translation>환경 목록 확인 중</translation></message>
<message><source>Listing services</source><translation>서비스 목록 확인 중</translation></message>
<message><source>Listing training runs</source><translation>학습 실행 목록 확인 중</translation></message>
<message><source>Lists schedules, and proposes one.</source><translation>일정을 나열하고 제안합니다.</translation></message>
<message><source>Loaded the skill {name} {file_path}</source><translation>스킬 불러옴: {name} {file_path}</translation></message>
<message><source>Loading the model</source><translation>모델을 불러오는 중</translation></message>
<message><source>Loading the skill {name} {file_path}</source><translation>스킬 불러오는 중: {name} {file_path}</translation></message>
<message><source>Loads skills, and proposes new ones and changes.</source><translation>스킬을 불러오고, 새 스킬과 변경을 제안합니다.</translation></message>
<message><source>Looked at a screenshot</source><translation>스크린샷 살펴봄</translation></message>
<message><source>Looked at an album</source><translation>앨범 살펴봄</translation></message>
<message><source>Looked at the page</source><translation>페이지 살펴봄</translation></message>
<message><source>Looked at {entity_id}</source><translation>{entity_id} 살펴봄</translation></message>
<message><source>Looked at {image_url}</source><translation>{image_url} 살펴봄</translation></message>
<message><source>Looked for skills: {query}</source><translation>스킬 찾아봄: {query}</translation></message>
<message><source>Looked for tools: {query}</source><translation>도구 검색함: {query}</translation></message>
<message><source>Looking at a screenshot</source><translation>스크린샷 살펴보는 중</translation></message>
<message><source>Looking at an album</source><translation>앨범 살펴보는 중</translation></message>
<message><source>Looking at the page</source><translation>페이지 살펴보는 중</translation></message>
<message><source>Looking at {entity_id}</source><translation>{entity_id} 살펴보는 중</translation></message>
<message><source>Looking at {image_url}</source><translation>{image_url} 살펴보는 중</translation></message>
<message><source>Looking for skills: {query}</source><translation>스킬 찾는 중: {query}</translation></message>
<message><source>Looking for tools: {query}</source><translation>도구 검색 중: {query}</translation></message>
<message><source>Looks at and controls the devices of a Home Assistant.</source><translation>Home Assistant의 기기를 확인하고 제어합니다.</translation></message>
<message><source>Made a picture of {prompt}</source><translation>그림 만듦: {prompt}</translation></message>
<message><source>Made a video of {prompt}</source><translation>동영상 만듦: {prompt}</translation></message>
<message><source>Makes pictures, by FAL or OpenAI.</source><translation>FAL 또는 OpenAI로 그림을 만듭니다.</translation></message>
<message><source>Makes short videos, by FAL.</source><translation>FAL로 짧은 동영상을 만듭니다.</translation></message>
<message><source>Making a fresh copy to try it in</source><translation>시험할 새 사본을 만드는 중</translation></message>
<message><source>Making a picture of {prompt}</source><translation>그림 만드는 중: {prompt}</translation></message>
<message><source>Making a video of {prompt}</source><translation>동영상 만드는 중: {prompt}</translation></message>
<message><source>Mar</source><translation>3월</translation></message>
<message><source>March</source><translation>3월</translation></message>
<message><source>May</source><translation>5월</translation></message>
<message><source>Memory change</source><translation>기억 변경</translation></message>
<message><source>Merge skills</source><translation>스킬 병합</translation></message>
<message><source>Merge the changes</source><translation>변경 사항 병합</translation></message>
<message><source>Merged into {branch}</source><translation>{branch}에 병합함</translation></message>
<message><source>Merged into {branch}, which is not the branch that your folder is on</source><translation>{branch}에 병합함(폴더의 현재 브랜치가 아님)</translation></message>
<message><source>Messages: {action} {target}</source><translation>메시지: {action} {target}</translation></message>
<message><source>Mon</source><translation>월</translation></message>
<message><source>Monday</source><translation>월요일</translation></message>
<message><source>Mondays</source><translation>월요일</translation></message>
<message><source>Monthly on the {which}</source><translation>매월 {which}</translation></message>
<message><source>More than one of its files is in conflict</source><translation>파일 여러 개가 충돌합니다</translation></message>
<message><source>Needs you</source><translation>확인 필요</translation></message>
<message><source>Neither Apptainer nor Singularity is installed</source><translation>Apptainer와 Singularity가 모두 없습니다</translation></message>
<message><source>Neither Docker nor Podman is installed</source><translation>Docker와 Podman이 모두 없습니다</translation></message>
<message><source>New chat</source><translation>새 채팅</translation></message>
<message><source>New memory</source><translation>새 기억</translation></message>
<message><source>New skill</source><translation>새 스킬</translation></message>
<message><source>Newer proposals about the same have taken its place</source><translation>같은 주제의 새 제안으로 대체됨</translation></message>
<message><source>No ChatGPT account is signed in</source><translation>로그인된 ChatGPT 계정이 없습니다</translation></message>
<message><source>No SSH host is set</source><translation>SSH 호스트가 설정되지 않았습니다</translation></message>
<message><source>No account is signed in</source><translation>로그인된 계정이 없습니다</translation></message>
<message><source>No budget has stopped card {id}</source><translation>카드 {id}은(는) 예산 때문에 멈춘 것이 아닙니다</translation></message>
<message><source>No container engine answers ({why})</source><translation>응답하는 컨테이너 엔진이 없습니다({why})</translation></message>
<message><source>No day or time is given</source><translation>날짜나 시각이 없습니다</translation></message>
<message><source>No file is named</source><translation>파일이 지정되지 않았습니다</translation></message>
<message><source>No memories hold “{part}”</source><translation>“{part}” 내용이 든 기억이 없습니다</translation></message>
<message><source>No model is chosen yet</source><translation>아직 모델을 선택하지 않았습니다</translation></message>
<message><source>No model is named</source><translation>모델이 지정되지 않았습니다</translation></message>
<message><source>No month has a day {n}, so it would never come</source><translation>{n}일이 있는 달은 없으므로 그날은 오지 않습니다</translation></message>
<message><source>No port can be opened for the sign-in ({why})</source><translation>로그인에 쓸 포트를 열 수 없습니다({why})</translation></message>
<message><source>No provider speaks “{mode}”</source><translation>“{mode}”을(를) 지원하는 제공자가 없습니다</translation></message>
<message><source>No record of what card {id} delivered is kept</source><translation>카드 {id}이(가) 반영한 내용의 기록이 없습니다</translation></message>
<message><source>No text can be read from {name}: it is scanned, damaged or has a password</source><translation>{name}에서 텍스트를 읽을 수 없습니다: 스캔본이거나, 손상되었거나, 암호가 걸려 있습니다</translation></message>
<message><source>No time is given</source><translation>시각이 없습니다</translation></message>
<message><source>Nobody is paired as “{address}”</source><translation>“{address}”(으)로 연결된 사람이 없습니다</translation></message>
<message><source>Nobody signed in within five minutes</source><translation>5분 안에 로그인하지 않았습니다</translation></message>
<message><source>Nobody signed in within {minutes} minutes</source><translation>{minutes}분 안에 로그인하지 않았습니다</translation></message>
<message><source>Not accepted. {cause}.</source><translation>수락되지 않았습니다. {cause}.</translation></message>
<message><source>Not asked: {title}</source><translation>묻지 않음: {title}</translation></message>
<message><source>Not brought back</source><translation>가져오지 못함</translation></message>
<message><source>Not copied, as it would run your code and not the card's: {paths}</source><translation>카드가 아닌 내 코드를 실행하게 되므로 복사하지 않음: {paths}</translation></message>
<message><source>Not copied, as they cannot be read: {paths}</source><translation>읽을 수 없어 복사하지 않음: {paths}</translation></message>
<message><source>Not kept, so not shown or undone: {paths}</source><translation>저장하지 않아 표시하거나 되돌릴 수 없음: {paths}</translation></message>
<message><source>Not part of this diff, so they stay in the card's copy: {paths}</source><translation>이 변경 내역에 들지 않아 카드의 사본에 남음: {paths}</translation></message>
<message><source>Not reflected on: {cause}; “Look for lessons” tries again.</source><translation>회고하지 못했습니다: {cause}. “교훈 찾기”로 다시 시도할 수 있습니다.</translation></message>
<message><source>Not reverted. {cause}.</source><translation>되돌리지 못했습니다. {cause}.</translation></message>
<message><source>Not reviewed in {count} days; restore it to review it</source><translation>{count}일 동안 검토되지 않았습니다. 검토하려면 복원하세요</translation></message>
<message><source>Not revised: {cause}.</source><translation>수정하지 못했습니다: {cause}.</translation></message>
<message><source>Not revised: {cause}; ask again, or edit it.</source><translation>수정하지 못했습니다: {cause}. 다시 요청하거나 직접 편집하세요.</translation></message>
<message><source>Nothing answers at {address} (404)</source><translation>{address}에서 응답이 없습니다(404)</translation></message>
<message><source>Nothing is left for it to change</source><translation>더 이상 변경할 내용이 없습니다</translation></message>
<message><source>Nothing is left of the card's budget to give to subagents</source><translation>하위 에이전트에 줄 카드 예산이 남아 있지 않습니다</translation></message>
<message><source>Nothing is missing.</source><translation>사라진 것은 없습니다.</translation></message>
<message><source>Nothing to report</source><translation>보고할 내용 없음</translation></message>
<message><source>Nothing to report.</source><translation>보고할 내용이 없습니다.</translation></message>
<message><source>Nothing was imported</source><translation>아무것도 가져오지 않았습니다</translation></message>
<message><source>Nothing was imported ({why})</source><translation>아무것도 가져오지 않았습니다({why})</translation></message>
<message><source>Nov</source><translation>11월</translation></message>
<message><source>November</source><translation>11월</translation></message>
<message><source>Oct</source><translation>10월</translation></message>
<message><source>October</source><translation>10월</translation></message>
<message><source>Of the files to copy, nothing matches {patterns}</source><translation>복사할 파일 중 {patterns}에 맞는 것이 없습니다</translation></message>
<message><source>Of those cards, any that was under way is now in Backlog, and any schedule is paused.</source><translation>그중 진행 중이던 카드는 백로그로 옮겼고 일정은 일시 중지했습니다.</translation></message>
<message><source>Of those, about boards, skills, pairing or engines: {count:,}.</source><translation>그중 보드, 스킬, 연결, 엔진에 관한 것: {count:,}개.</translation></message>
<message><source>Ollama has no model “{model}”</source><translation>Ollama에 “{model}” 모델이 없습니다</translation></message>
<message><source>Ollama has too little memory for {model} ({detail})</source><translation>Ollama가 {model}을(를) 실행할 메모리가 부족합니다({detail})</translation></message>
<message><source>On the {which} of {months}</source><translation>{months} {which}</translation></message>
<message><source>On your desktop: {action}</source><translation>데스크톱에서: {action}</translation></message>
<message><source>Once, on {moment}</source><translation>{moment}에 한 번</translation></message>
<message><source>One replay costs more than the daily budget of {amount}</source><translation>재실행 한 번의 비용이 일일 예산 {amount}보다 큽니다</translation></message>
<message><source>Only Linux's sandbox can hold another agent</source><translation>다른 에이전트는 Linux의 샌드박스에서만 실행할 수 있습니다</translation></message>
<message><source>Only a board with no cards can be removed, and not the first</source><translation>카드가 없는 보드만 제거할 수 있으며 첫 보드는 제거할 수 없습니다</translation></message>
<message><source>Only a memory can take the place of others</source><translation>다른 항목을 대체할 수 있는 것은 기억뿐입니다</translation></message>
<message><source>Only a one-off card in Backlog can be broken down</source><translation>백로그의 일회성 카드만 나눌 수 있습니다</translation></message>
<message><source>Only a person can accept a card</source><translation>카드는 사람만 수락할 수 있습니다</translation></message>
<message><source>Only a person can archive a card</source><translation>카드는 사람만 보관할 수 있습니다</translation></message>
<message><source>Only a person can ask for changes, to a proposal in Review</source><translation>수정 요청은 검토 중인 제안에 대해 사람만 할 수 있습니다</translation></message>
<message><source>Only a person can pair or unpair</source><translation>연결과 해제는 사람만 할 수 있습니다</translation></message>
<message><source>Only a person can remove a card for good</source><translation>카드의 영구 삭제는 사람만 할 수 있습니다</translation></message>
<message><source>Only a person can reopen a card</source><translation>카드는 사람만 다시 열 수 있습니다</translation></message>
<message><source>Only a person can reopen a proposal</source><translation>제안은 사람만 다시 열 수 있습니다</translation></message>
<message><source>Only a person can start a card</source><translation>카드는 사람만 시작할 수 있습니다</translation></message>
<message><source>Only a person can start a schedule</source><translation>일정은 사람만 시작할 수 있습니다</translation></message>
<message><source>Only a person can undo a card's edits</source><translation>카드의 편집은 사람만 되돌릴 수 있습니다</translation></message>
<message><source>Only a person can update a card's copy</source><translation>카드의 사본은 사람만 갱신할 수 있습니다</translation></message>
<message><source>Only a person can {act}</source><translation>사람만 할 수 있는 일입니다({act})</translation></message>
<message><source>Only an engine puts a card in Running</source><translation>실행 중으로는 엔진만 카드를 옮깁니다</translation></message>
<message><source>Only an ordinary card can have a schedule</source><translation>일정은 일반 카드에만 지정할 수 있습니다</translation></message>
<message><source>Only for {name}</source><translation>{name} 전용</translation></message>
<message><source>Only its text is shown. Open it to see its pages.</source><translation>텍스트만 표시합니다. 페이지를 보려면 파일을 여세요.</translation></message>
<message><source>Only the agent puts a card in Needs you</source><translation>확인 필요로는 에이전트만 카드를 옮깁니다</translation></message>
<message><source>Only the agent's finished work goes to Review</source><translation>검토에는 에이전트가 마친 작업만 들어갑니다</translation></message>
<message><source>OpenAI refused the ChatGPT sign-in ({detail})</source><translation>OpenAI가 ChatGPT 로그인을 거부했습니다({detail})</translation></message>
<message><source>OpenAI refused the sign-in ({code})</source><translation>OpenAI가 로그인을 거부했습니다({code})</translation></message>
<message><source>OpenAI's list of the plan's models cannot be read</source><translation>OpenAI의 요금제 모델 목록을 읽을 수 없습니다</translation></message>
<message><source>OpenAI's sign-in service answered {code}</source><translation>OpenAI 로그인 서비스가 {code}(으)로 응답했습니다</translation></message>
<message><source>OpenAI's sign-in service could not be reached</source><translation>OpenAI 로그인 서비스에 연결할 수 없습니다</translation></message>
<message><source>OpenAI's sign-in service sent an answer that cannot be read</source><translation>OpenAI 로그인 서비스가 읽을 수 없는 응답을 보냈습니다</translation></message>
<message><source>OpenSSH is not installed</source><translation>OpenSSH가 설치되어 있지 않습니다</translation></message>
<message><source>Opened {url}</source><translation>{url} 열었음</translation></message>
<message><source>Opening {url}</source><translation>{url} 여는 중</translation></message>
<message><source>Over {limit} MB, so not sent</source><translation>{limit} MB를 넘어 보내지 않음</translation></message>
<message><source>Passed on to the next step. It reaches your folder when you accept the plan's end</source><translation>다음 단계로 넘겼습니다. 계획의 마지막 카드를 수락하면 폴더에 반영됩니다</translation></message>
<message><source>Paused</source><translation>일시 중지됨</translation></message>
<message><source>Paused: {n} runs in a row could not finish; see #{id}, then retry it or resume</source><translation>일시 중지됨: {n}회 연속으로 끝내지 못했습니다. #{id}을(를) 확인한 뒤 다시 시도하거나 재개하세요</translation></message>
<message><source>Piper or eSpeak NG; run `pipx install piper-tts`, or install your system's package espeak-ng</source><translation>Piper 또는 eSpeak NG(`pipx install piper-tts`를 실행하거나 시스템의 espeak-ng 패키지를 설치하세요)</translation></message>
<message><source>Planning</source><translation>계획 중</translation></message>
<message><source>Playback: {action}</source><translation>재생: {action}</translation></message>
<message><source>Playlists: {action}</source><translation>재생 목록: {action}</translation></message>
<message><source>Port {port} cannot be used</source><translation>포트 {port}을(를) 사용할 수 없습니다</translation></message>
<message><source>Preparing its copy</source><translation>사본 준비 중</translation></message>
<message><source>Preparing {name}</source><translation>{name} 준비 중</translation></message>
<message><source>Preparing {title}</source><translation>{title} 준비 중</translation></message>
<message><source>Pressed {key}</source><translation>{key} 누름</translation></message>
<message><source>Pressing {key}</source><translation>{key} 누르는 중</translation></message>
<message><source>Process {session_id}: {action}</source><translation>프로세스 {session_id}: {action}</translation></message>
<message><source>Proposal #{card} says this already, and yours was noted on it.</source><translation>제안 #{card}에 같은 내용이 있어 그곳에 기록했습니다.</translation></message>
<message><source>Proposal {id} has no text that can be edited now</source><translation>{id}번 제안에는 지금 편집할 수 있는 내용이 없습니다</translation></message>
<message><source>Proposal {id} is already being tried</source><translation>{id}번 제안은 이미 시험 중입니다</translation></message>
<message><source>Proposal {id} is not in Review, so it cannot be tried</source><translation>{id}번 제안은 검토 열에 없어 시험할 수 없습니다</translation></message>
<message><source>Proposal {id} was applied and then reverted</source><translation>{id}번 제안은 적용된 뒤 되돌려졌습니다</translation></message>
<message><source>Proposed a memory</source><translation>기억을 제안함</translation></message>
<message><source>Proposed as #{card}.</source><translation>#{card}(으)로 제안했습니다.</translation></message>
<message><source>Proposed for the skill {name}</source><translation>{name} 스킬에 제안함</translation></message>
<message><source>Proposes a memory.</source><translation>기억을 제안합니다.</translation></message>
<message><source>Proposing a memory</source><translation>기억 제안 중</translation></message>
<message><source>Proposing for the skill {name}</source><translation>{name} 스킬에 제안 중</translation></message>
<message><source>Pull request: {url}</source><translation>풀 리퀘스트: {url}</translation></message>
<message><source>Pulling {image}</source><translation>{image} 가져오는 중</translation></message>
<message><source>Push, and open a pull request</source><translation>푸시하고 풀 리퀘스트 열기</translation></message>
<message><source>Pushing its branch</source><translation>브랜치를 푸시하는 중</translation></message>
<message><source>Put back, as they held placeholders for secrets: {paths}</source><translation>비밀 값의 자리 표시자가 들어 있어 되돌렸습니다: {paths}</translation></message>
<message><source>Queue: {action}</source><translation>대기열: {action}</translation></message>
<message><source>Ran a script</source><translation>스크립트 실행함</translation></message>
<message><source>Ran {command}</source><translation>{command} 실행함</translation></message>
<message><source>Read card #{task_id}</source><translation>카드 #{task_id} 읽음</translation></message>
<message><source>Read the board</source><translation>보드 읽음</translation></message>
<message><source>Read the training settings</source><translation>학습 설정 읽음</translation></message>
<message><source>Read {path}</source><translation>{path} 읽음</translation></message>
<message><source>Read {urls}</source><translation>{urls} 읽음</translation></message>
<message><source>Reading card #{task_id}</source><translation>카드 #{task_id} 읽는 중</translation></message>
<message><source>Reading the board</source><translation>보드 읽는 중</translation></message>
<message><source>Reading the prompt, {percent}%</source><translation>프롬프트 읽는 중, {percent}%</translation></message>
<message><source>Reading the training settings</source><translation>학습 설정 읽는 중</translation></message>
<message><source>Reading {path}</source><translation>{path} 읽는 중</translation></message>
<message><source>Reading {urls}</source><translation>{urls} 읽는 중</translation></message>
<message><source>Reads the card's own board, adds to its Backlog, and gives up.</source><translation>카드가 속한 보드를 읽고, 백로그에 카드를 추가하며, 할 수 없는 일은 포기합니다.</translation></message>
<message><source>Reads, writes and searches files; reads PDF, Word and Excel too.</source><translation>파일을 읽고 쓰고 검색합니다. PDF, Word, Excel도 읽습니다.</translation></message>
<message><source>Ready</source><translation>준비</translation></message>
<message><source>Reflected: nothing to learn</source><translation>회고함: 배울 내용 없음</translation></message>
<message><source>Reflected: {outcomes}</source><translation>회고함: {outcomes}</translation></message>
<message><source>Rejected with #{id}</source><translation>#{id}와(과) 함께 거절됨</translation></message>
<message><source>Removed</source><translation>제거됨</translation></message>
<message><source>Removed on disk</source><translation>디스크에서 제거됨</translation></message>
<message><source>Renamed to {name}</source><translation>이름 변경: {name}</translation></message>
<message><source>Restored, as #{id} is no longer accepted</source><translation>#{id}의 수락이 취소되어 복원되었습니다</translation></message>
<message><source>Restores {name}</source><translation>{name} 복원</translation></message>
<message><source>Resumed</source><translation>재개됨</translation></message>
<message><source>Resumed, as #{id} has finished</source><translation>#{id}이(가) 끝나 재개됨</translation></message>
<message><source>Revert a skill</source><translation>스킬 되돌리기</translation></message>
<message><source>Reverted in your folder</source><translation>폴더에서 되돌림</translation></message>
<message><source>Reverted on {branch}</source><translation>{branch}에서 되돌림</translation></message>
<message><source>Reverted to before it existed</source><translation>만들기 전 상태로 되돌림</translation></message>
<message><source>Reverted to version {number}</source><translation>버전 {number}(으)로 되돌림</translation></message>
<message><source>Reverted with #{id}</source><translation>#{id}와(과) 함께 되돌림</translation></message>
<message><source>Reverting its changes</source><translation>변경 사항을 되돌리는 중</translation></message>
<message><source>Review</source><translation>검토</translation></message>
<message><source>Revised by the agent</source><translation>에이전트가 수정함</translation></message>
<message><source>Revised, as other cards did worse in its trial</source><translation>시험에서 다른 카드의 결과가 나빠져 수정했습니다</translation></message>
<message><source>Running</source><translation>실행 중</translation></message>
<message><source>Running a script</source><translation>스크립트 실행 중</translation></message>
<message><source>Running your {name} hook</source><translation>{name} 훅 실행 중</translation></message>
<message><source>Running {command}</source><translation>{command} 실행 중</translation></message>
<message><source>Runs Python in the card's backend, where it can call the card's other tools.</source><translation>카드의 백엔드에서 Python을 실행합니다. 카드의 다른 도구도 호출할 수 있습니다.</translation></message>
<message><source>Runs commands, and follows those left in the background.</source><translation>명령을 실행하고 백그라운드 명령을 지켜봅니다.</translation></message>
<message><source>Runs first: {command}</source><translation>먼저 실행: {command}</translation></message>
<message><source>Runs with no sandbox, as you agreed</source><translation>동의한 대로 샌드박스 없이 실행합니다</translation></message>
<message><source>SKILL.md has no frontmatter</source><translation>SKILL.md에 프런트매터가 없습니다</translation></message>
<message><source>SKILL.md has no instructions</source><translation>SKILL.md에 지침이 없습니다</translation></message>
<message><source>SKILL.md has no {key}</source><translation>SKILL.md에 {key} 항목이 없습니다</translation></message>
<message><source>SKILL.md is empty</source><translation>SKILL.md 파일이 비어 있습니다</translation></message>
<message><source>SSL_CERT_FILE does not name a file of certificates</source><translation>SSL_CERT_FILE이 인증서 파일을 가리키지 않습니다</translation></message>
<message><source>Sat</source><translation>토</translation></message>
<message><source>Saturday</source><translation>토요일</translation></message>
<message><source>Saturdays</source><translation>토요일</translation></message>
<message><source>Saved {path}</source><translation>{path} 저장함</translation></message>
<message><source>Saved, as #{card}.</source><translation>#{card}(으)로 저장했습니다.</translation></message>
<message><source>Say what the card is to do, as in: /card Tidy the downloads folder</source><translation>카드가 할 일을 적으세요. 예: /card 다운로드 폴더 정리</translation></message>
<message><source>Say what to change in a comment first, then ask for changes</source><translation>먼저 댓글로 바꿀 내용을 적은 뒤 수정을 요청하세요</translation></message>
<message><source>Schedule: {meaning} ({zone})</source><translation>일정: {meaning} ({zone})</translation></message>
<message><source>Schedules: {action} {name}</source><translation>일정: {action} {name}</translation></message>
<message><source>Scrolled {direction}</source><translation>스크롤함: {direction}</translation></message>
<message><source>Scrolling {direction}</source><translation>스크롤 중: {direction}</translation></message>
<message><source>Searched Spotify for {query}</source><translation>Spotify 검색함: {query}</translation></message>
<message><source>Searched X for {query}</source><translation>X 검색함: {query}</translation></message>
<message><source>Searched earlier work {query}</source><translation>이전 작업 검색함 {query}</translation></message>
<message><source>Searched for {pattern}</source><translation>{pattern} 검색함</translation></message>
<message><source>Searched the web for {query}</source><translation>웹 검색함: {query}</translation></message>
<message><source>Searches Spotify, and controls playback, playlists and the library.</source><translation>Spotify를 검색하고 재생, 재생 목록, 라이브러리를 제어합니다.</translation></message>
<message><source>Searches and reads other cards' conversations.</source><translation>다른 카드의 대화를 검색하고 읽습니다.</translation></message>
<message><source>Searches posts on X, through xAI.</source><translation>xAI를 통해 X의 게시물을 검색합니다.</translation></message>
<message><source>Searches the web, with or without a key, and reads pages and PDFs.</source><translation>키가 있든 없든 웹을 검색하고 페이지와 PDF를 읽습니다.</translation></message>
<message><source>Searching Spotify for {query}</source><translation>Spotify 검색 중: {query}</translation></message>
<message><source>Searching X for {query}</source><translation>X 검색 중: {query}</translation></message>
<message><source>Searching earlier work {query}</source><translation>이전 작업 검색 중 {query}</translation></message>
<message><source>Searching for {pattern}</source><translation>{pattern} 검색 중</translation></message>
<message><source>Searching the web for {query}</source><translation>웹 검색 중: {query}</translation></message>
<message><source>Sends a message, with files, to a destination that you have set up.</source><translation>설정해 둔 받는 곳으로 메시지와 파일을 보냅니다.</translation></message>
<message><source>Sep</source><translation>9월</translation></message>
<message><source>September</source><translation>9월</translation></message>
<message><source>Sets up: {command}</source><translation>준비 명령: {command}</translation></message>
<message><source>Skill change</source><translation>스킬 변경</translation></message>
<message><source>Skill in doubt</source><translation>의심스러운 스킬</translation></message>
<message><source>Skills cannot be written as files</source><translation>스킬은 파일로 직접 쓸 수 없습니다</translation></message>
<message><source>Skipped {when} and on: {why}</source><translation>{when}부터 건너뜀: {why}</translation></message>
<message><source>Skipped {when}: {why}</source><translation>{when} 건너뜀: {why}</translation></message>
<message><source>Slack could not be reached ({error})</source><translation>Slack에 연결할 수 없습니다({error})</translation></message>
<message><source>Slack is not working ({code})</source><translation>Slack이 작동하지 않습니다({code})</translation></message>
<message><source>Slack refused the request ({code})</source><translation>Slack이 요청을 거부했습니다({code})</translation></message>
<message><source>Slack refused {key} ({code})</source><translation>Slack이 {key}을(를) 거부했습니다({code})</translation></message>
<message><source>Slack takes no empty file</source><translation>Slack은 빈 파일을 받지 않습니다</translation></message>
<message><source>Slack's answer could not be read</source><translation>Slack의 응답을 읽을 수 없습니다</translation></message>
<message><source>Slack's socket did not open</source><translation>Slack 소켓이 열리지 않았습니다</translation></message>
<message><source>Socket Mode is off for this Slack app</source><translation>이 Slack 앱은 Socket Mode가 꺼져 있습니다</translation></message>
<message><source>Something of card {id} is still running</source><translation>카드 {id}의 작업이 아직 실행 중입니다</translation></message>
<message><source>Speaking {text}</source><translation>음성 만드는 중: {text}</translation></message>
<message><source>Spoke {text}</source><translation>음성 만듦: {text}</translation></message>
<message><source>Spotify needs your app's client ID</source><translation>Spotify 앱의 클라이언트 ID가 필요합니다</translation></message>
<message><source>Spotify refused the sign-in</source><translation>Spotify가 로그인을 거부했습니다</translation></message>
<message><source>Spotify sent no token</source><translation>Spotify가 토큰을 보내지 않았습니다</translation></message>
<message><source>Start at login cannot be changed ({why})</source><translation>로그인 시 시작 설정을 바꿀 수 없습니다({why})</translation></message>
<message><source>Started</source><translation>시작됨</translation></message>
<message><source>Started #{run} by hand</source><translation>#{run} 수동으로 시작함</translation></message>
<message><source>Started #{run} for {when}</source><translation>{when} 일정으로 #{run} 시작함</translation></message>
<message><source>Started to train on {environment}</source><translation>{environment} 학습 시작함</translation></message>
<message><source>Starting on the card itself</source><translation>카드 작업을 시작하는 중</translation></message>
<message><source>Starting the built-in model</source><translation>내장 모델 시작 중</translation></message>
<message><source>Starting the {vendor} sandbox</source><translation>{vendor} 샌드박스 시작 중</translation></message>
<message><source>Starting to train on {environment}</source><translation>{environment} 학습 시작 중</translation></message>
<message><source>Starting {agent}</source><translation>{agent} 시작 중</translation></message>
<message><source>Starting {image}</source><translation>{image} 시작 중</translation></message>
<message><source>Starts from the same files as #{id}</source><translation>#{id}과(와) 같은 파일에서 시작합니다</translation></message>
<message><source>Starts from your folder as it is now, as no other attempt's starting files can be used</source><translation>다른 시도의 시작 파일을 쓸 수 없어 현재 폴더에서 시작합니다</translation></message>
<message><source>Starts subagents, and waits for them.</source><translation>하위 에이전트를 시작하고 기다립니다.</translation></message>
<message><source>Starts, watches and stops Atropos training runs, and exports decided cards as trajectories.</source><translation>Atropos 학습 실행을 시작하고 지켜보고 중지하며, 결정된 카드를 궤적으로 내보냅니다.</translation></message>
<message><source>Stopped training run {run_id}</source><translation>학습 실행 {run_id} 중지함</translation></message>
<message><source>Stopped with #{id}</source><translation>#{id} 카드와 함께 중지됨</translation></message>
<message><source>Stopped, as a backup was restored</source><translation>백업을 복원하여 중지됨</translation></message>
<message><source>Stopped, as the state file was damaged</source><translation>상태 파일이 손상되어 중지됨</translation></message>
<message><source>Stopping training run {run_id}</source><translation>학습 실행 {run_id} 중지 중</translation></message>
<message><source>Summarizing its earlier steps</source><translation>이전 단계를 요약하는 중</translation></message>
<message><source>Sun</source><translation>일</translation></message>
<message><source>Sunday</source><translation>일요일</translation></message>
<message><source>Sundays</source><translation>일요일</translation></message>
<message><source>Switching to {title}</source><translation>{title}(으)로 전환 중</translation></message>
<message><source>Takes screenshots of your desktop, clicks and types. It always asks.</source><translation>데스크톱의 스크린샷을 찍고 클릭하고 입력합니다. 항상 먼저 묻습니다.</translation></message>
<message><source>Telegram does not know this token</source><translation>Telegram이 이 토큰을 알지 못합니다</translation></message>
<message><source>Telegram takes files of up to 50 MB</source><translation>Telegram은 50 MB까지만 받습니다</translation></message>
<message><source>That can mean once or again and again</source><translation>한 번인지 반복인지 알 수 없습니다</translation></message>
<message><source>That could run commands, which this platform may not</source><translation>명령이 실행될 수 있는데, 이 플랫폼에서는 허용되지 않습니다</translation></message>
<message><source>That day never comes, so the schedule would never fire</source><translation>그런 날짜는 없어 일정이 실행되지 않습니다</translation></message>
<message><source>That destination has been removed</source><translation>그 받는 곳은 제거되었습니다</translation></message>
<message><source>That failed on {name}</source><translation>{name}에서 실패했습니다</translation></message>
<message><source>That interval does not divide a day evenly</source><translation>그 간격으로는 하루를 고르게 나눌 수 없습니다</translation></message>
<message><source>That is another ChatGPT account than last time</source><translation>지난번과 다른 ChatGPT 계정입니다</translation></message>
<message><source>That is more often than once a minute</source><translation>1분에 한 번보다 잦습니다</translation></message>
<message><source>That is more than ten years</source><translation>10년을 넘습니다</translation></message>
<message><source>That is no longer open</source><translation>이미 끝난 요청입니다</translation></message>
<message><source>That is no longer open. `show {id}`, as a command, tells how #{id} stands</source><translation>이미 끝난 요청입니다. `show {id}` 명령으로 #{id}의 상태를 확인하세요</translation></message>
<message><source>That is not an address that Apprise knows</source><translation>Apprise가 아는 주소가 아닙니다</translation></message>
<message><source>That is so already.</source><translation>이미 그렇게 되어 있습니다.</translation></message>
<message><source>That is the state file itself</source><translation>그것은 상태 파일 자체입니다</translation></message>
<message><source>That took over {limit} seconds and was stopped</source><translation>{limit}초를 넘겨 중지되었습니다</translation></message>
<message><source>The API key holds characters that no key has</source><translation>API 키에 쓸 수 없는 문자가 있습니다</translation></message>
<message><source>The API key is empty</source><translation>API 키가 비어 있습니다</translation></message>
<message><source>The ChatGPT plan's usage limit, or its limit for this app, is reached</source><translation>ChatGPT 요금제의 사용 한도 또는 이 앱에 대한 한도에 도달했습니다</translation></message>
<message><source>The ChatGPT sign-in has ended</source><translation>ChatGPT 로그인이 만료되었습니다</translation></message>
<message><source>The MCP server {name} did not start: {cause}</source><translation>MCP 서버 {name}이(가) 시작되지 않았습니다: {cause}</translation></message>
<message><source>The MCP server {name} needs more access than you gave it</source><translation>MCP 서버 {name}에 허용한 것보다 많은 권한이 필요합니다</translation></message>
<message><source>The Trello board</source><translation>Trello 보드</translation></message>
<message><source>The abbreviation "{name}" is ambiguous as a time zone</source><translation>시간대 약어 "{name}"은(는) 모호합니다</translation></message>
<message><source>The address has no model after it</source><translation>주소 뒤에 모델이 없습니다</translation></message>
<message><source>The agent gave up on card {id}</source><translation>에이전트가 카드 {id}을(를) 포기했습니다</translation></message>
<message><source>The agent is revising it</source><translation>에이전트가 수정 중입니다</translation></message>
<message><source>The agent of card {id} already has your answer</source><translation>카드 {id}의 에이전트가 이미 답을 받았습니다</translation></message>
<message><source>The agent took it back</source><translation>에이전트가 철회함</translation></message>
<message><source>The amount is empty</source><translation>금액이 비어 있습니다</translation></message>
<message><source>The app was not allowed to use the ChatGPT plan</source><translation>앱에 ChatGPT 요금제 사용이 허용되지 않았습니다</translation></message>
<message><source>The board has no standing permission for “{command}”</source><translation>보드에 “{command}”에 대한 상시 권한이 없습니다</translation></message>
<message><source>The board's set-up command failed</source><translation>보드의 준비 명령이 실패했습니다</translation></message>
<message><source>The board's set-up command failed in its copy</source><translation>사본에서 보드의 준비 명령이 실패했습니다</translation></message>
<message><source>The boards or skills have changed since the preview, so nothing was imported</source><translation>미리 보기 이후 보드나 스킬이 바뀌어 아무것도 가져오지 않았습니다</translation></message>
<message><source>The branch was pushed, but `gh pr {verb}` failed ({why})</source><translation>브랜치는 푸시했지만 `gh pr {verb}` 명령이 실패했습니다({why})</translation></message>
<message><source>The branch {branch} is gone</source><translation>{branch} 브랜치가 없어졌습니다</translation></message>
<message><source>The budget must be {expected}</source><translation>예산 값이 잘못되었습니다(필요한 값: {expected})</translation></message>
<message><source>The built-in model ended while starting (exit code {code})</source><translation>내장 모델이 시작 중에 종료되었습니다(종료 코드 {code})</translation></message>
<message><source>The built-in model needs the OpenMP library, which is missing</source><translation>내장 모델에 필요한 OpenMP 라이브러리가 없습니다</translation></message>
<message><source>The built-in model started but does not answer</source><translation>내장 모델이 시작되었지만 응답하지 않습니다</translation></message>
<message><source>The built-in model stopped in the middle of a reply, perhaps for lack of memory</source><translation>내장 모델이 응답 도중 멈췄습니다. 메모리 부족일 수 있습니다</translation></message>
<message><source>The card does not fit in this model's window, even summarized</source><translation>요약해도 카드가 이 모델의 컨텍스트에 들어가지 않습니다</translation></message>
<message><source>The card has no folder yet</source><translation>카드에 아직 폴더가 없습니다</translation></message>
<message><source>The card's</source><translation>카드</translation></message>
<message><source>The card's profile does not let it reach {address}</source><translation>카드의 프로필이 {address} 접속을 허용하지 않습니다</translation></message>
<message><source>The certificate of {host} is not trusted</source><translation>{host}의 인증서를 신뢰할 수 없습니다</translation></message>
<message><source>The certificate of {hub} is not trusted</source><translation>{hub}의 인증서를 신뢰할 수 없습니다</translation></message>
<message><source>The changes of card {id} are being delivered</source><translation>{id}번 카드의 변경 사항을 반영하는 중입니다</translation></message>
<message><source>The changes of card {id} have been delivered</source><translation>{id}번 카드의 변경 사항은 이미 반영되었습니다</translation></message>
<message><source>The check failed {count} times; tell the agent what to try, or change the check.</source><translation>검사가 {count}회 실패했습니다. 에이전트에게 시도할 방법을 알려 주거나 검사를 바꾸세요.</translation></message>
<message><source>The check needs the terminal toolset</source><translation>검사에 terminal 도구 모음이 필요합니다</translation></message>
<message><source>The check of card {id} failed</source><translation>카드 {id}의 검사가 실패했습니다</translation></message>
<message><source>The clock in {zone} shows {time} twice</source><translation>{zone}에서는 {time} 시각이 두 번 옵니다</translation></message>
<message><source>The clock in {zone} skips {time}</source><translation>{zone}에서는 {time} 시각을 건너뜁니다</translation></message>
<message><source>The command of {agent}, “{command}”, was not found</source><translation>{agent}의 명령 “{command}”을(를) 찾을 수 없습니다</translation></message>
<message><source>The comment is empty</source><translation>댓글이 비어 있습니다</translation></message>
<message><source>The commit could not be signed, so nothing was changed: {why}</source><translation>커밋에 서명하지 못해 아무것도 바꾸지 않았습니다: {why}</translation></message>
<message><source>The commit's message is empty</source><translation>커밋 메시지가 비어 있습니다</translation></message>
<message><source>The connection to Discord was closed.</source><translation>Discord 연결이 닫혔습니다.</translation></message>
<message><source>The connection to Slack was lost</source><translation>Slack 연결이 끊겼습니다</translation></message>
<message><source>The connection to {host} broke before the reply was complete</source><translation>응답이 끝나기 전에 {host} 연결이 끊어졌습니다</translation></message>
<message><source>The content is empty</source><translation>The content is empty</translation></message>
<message><source>The conversation is too long for {model} ({detail})</source><translation>대화가 {model}에 비해 너무 깁니다({detail})</translation></message>
<message><source>The cron {field} "{typed}" has a step of 0</source><translation>cron {field} 필드 "{typed}"의 간격이 0입니다</translation></message>
<message><source>The cron {field} cannot be "{typed}"</source><translation>cron {field} 필드에 "{typed}"은(는) 쓸 수 없습니다</translation></message>
<message><source>The cron {field} range "{typed}" runs backwards</source><translation>cron {field} 필드의 범위 "{typed}"이(가) 거꾸로입니다</translation></message>
<message><source>The curator has done nothing that could be rolled back</source><translation>되돌릴 큐레이터 작업이 없습니다</translation></message>
<message><source>The curator's run was rolled back</source><translation>큐레이터 실행을 되돌림</translation></message>
<message><source>The disk of {path} is full</source><translation>{path}의 디스크가 가득 찼습니다</translation></message>
<message><source>The disk of {path} is nearly full, with {free:,} MB left</source><translation>{path}의 디스크가 거의 찼습니다({free:,} MB 남음)</translation></message>
<message><source>The download of {title} stopped ({why})</source><translation>{title} 다운로드가 멈췄습니다({why})</translation></message>
<message><source>The encoding of {name} is only a guess ({encoding}), so text that is not ASCII cannot be written to it</source><translation>{name}의 인코딩은 추정한 것({encoding})이므로 ASCII가 아닌 텍스트를 쓸 수 없습니다</translation></message>
<message><source>The export is over the limit of {cards:,} cards</source><translation>내보낸 파일이 카드 {cards:,}개 한도를 넘습니다</translation></message>
<message><source>The export was written by a newer Hermes Desktop</source><translation>더 새로운 Hermes Desktop에서 내보낸 파일입니다</translation></message>
<message><source>The files from {name} arrived damaged</source><translation>{name}에서 받은 파일이 손상되었습니다</translation></message>
<message><source>The files that it started from are no longer kept</source><translation>시작할 때의 파일이 더 이상 보관되어 있지 않습니다</translation></message>
<message><source>The folder changed</source><translation>폴더가 변경됨</translation></message>
<message><source>The folder has over {limit:,} files to copy</source><translation>폴더에 복사할 파일이 {limit:,}개를 넘습니다</translation></message>
<message><source>The folder was too large to keep, so not all of its changes are shown, or can be undone.</source><translation>폴더가 너무 커서 보관하지 못했으므로 일부 변경은 표시되지 않고 되돌릴 수도 없습니다.</translation></message>
<message><source>The folder {folder} cannot be made ({why})</source><translation>{folder} 폴더를 만들 수 없습니다({why})</translation></message>
<message><source>The folder {folder} does not exist</source><translation>{folder} 폴더가 없습니다</translation></message>
<message><source>The folder {path} cannot be opened ({why})</source><translation>{path} 폴더를 열 수 없습니다({why})</translation></message>
<message><source>The folder {path} holds the skill {name}</source><translation>{path} 폴더에 {name} 스킬이 있습니다</translation></message>
<message><source>The folder {path} is a category that holds other skills</source><translation>{path} 폴더는 다른 스킬을 담은 분류입니다</translation></message>
<message><source>The folder “{path}” does not exist</source><translation>“{path}” 폴더가 없습니다</translation></message>
<message><source>The folder “{path}” is a file, not a folder</source><translation>“{path}”은(는) 폴더가 아니라 파일입니다</translation></message>
<message><source>The frontmatter of SKILL.md</source><translation>SKILL.md의 프런트매터</translation></message>
<message><source>The frontmatter of SKILL.md is not closed</source><translation>SKILL.md의 프런트매터가 닫히지 않았습니다</translation></message>
<message><source>The frontmatter of SKILL.md must hold `name: value` lines</source><translation>SKILL.md의 프런트매터에는 `name: value` 줄이 있어야 합니다</translation></message>
<message><source>The header {header} in model.headers needs {variable}, which is not set</source><translation>model.headers의 {header} 헤더에 필요한 {variable}이(가) 설정되지 않았습니다</translation></message>
<message><source>The home folder {path} cannot be made ({why})</source><translation>홈 폴더 {path}을(를) 만들 수 없습니다({why})</translation></message>
<message><source>The home {path} is {where}, where SQLite can lose data</source><translation>홈 {path}이(가) {where}에 있어 SQLite가 데이터를 잃을 수 있습니다</translation></message>
<message><source>The host key of {host} has changed, so it may be another machine</source><translation>{host}의 호스트 키가 바뀌어 다른 컴퓨터일 수 있습니다</translation></message>
<message><source>The host key of {host} is not known</source><translation>{host}의 호스트 키가 등록되어 있지 않습니다</translation></message>
<message><source>The image {image} could not be pulled ({why})</source><translation>{image} 이미지를 가져오지 못했습니다({why})</translation></message>
<message><source>The interval is longer than those hours</source><translation>간격이 시간 범위보다 깁니다</translation></message>
<message><source>The key is empty</source><translation>키가 비어 있습니다</translation></message>
<message><source>The keyring that holds {name} cannot be opened</source><translation>{name}이(가) 저장된 키링을 열 수 없습니다</translation></message>
<message><source>The latest changes to these may be missing: {what}.</source><translation>다음 항목의 최근 변경이 빠졌을 수 있습니다: {what}.</translation></message>
<message><source>The link to {name} broke</source><translation>{name} 연결이 끊어졌습니다</translation></message>
<message><source>The link to {name} broke ({why})</source><translation>{name} 연결이 끊어졌습니다({why})</translation></message>
<message><source>The memory is empty</source><translation>기억이 비어 있습니다</translation></message>
<message><source>The memory that it replaces has changed since; edit this one, or reject it.</source><translation>대체할 기억이 그사이 바뀌었습니다. 이 제안을 편집하거나 거절하세요.</translation></message>
<message><source>The model changed</source><translation>모델이 변경됨</translation></message>
<message><source>The model did the same thing {count} times, with the same result</source><translation>모델이 같은 일을 {count}번 반복했고 결과도 같았습니다</translation></message>
<message><source>The model file {name} cannot be read ({why})</source><translation>모델 파일 {name}을(를) 읽을 수 없습니다({why})</translation></message>
<message><source>The model file {path} does not exist</source><translation>모델 파일 {path}이(가) 없습니다</translation></message>
<message><source>The model gave no judgement of it</source><translation>모델이 판정을 내리지 않았습니다</translation></message>
<message><source>The model hub refused {refused}, so {title} ({size} GB) is tried instead.</source><translation>모델 허브가 {refused}을(를) 거부하여 대신 {title}({size}GB)을(를) 시도합니다.</translation></message>
<message><source>The model keeps making the same call</source><translation>모델이 같은 호출을 되풀이합니다</translation></message>
<message><source>The model keeps sending empty replies</source><translation>모델이 계속 빈 응답을 보냅니다</translation></message>
<message><source>The model made no cards of it</source><translation>모델이 카드를 만들지 않았습니다</translation></message>
<message><source>The model made up a tool's result</source><translation>모델이 도구의 결과를 지어냈습니다</translation></message>
<message><source>The model only repeated its prompt</source><translation>모델이 프롬프트를 되풀이하기만 했습니다</translation></message>
<message><source>The model server at {host} could not be reached</source><translation>{host}의 모델 서버에 연결할 수 없습니다</translation></message>
<message><source>The model server at {host} kept the connection open for {minutes} minutes without replying</source><translation>{host}의 모델 서버가 {minutes}분 동안 응답 없이 연결만 유지했습니다</translation></message>
<message><source>The model server at {host} refused the connection</source><translation>{host}의 모델 서버가 연결을 거부했습니다</translation></message>
<message><source>The model server at {host} stopped answering</source><translation>{host}의 모델 서버가 응답을 멈췄습니다</translation></message>
<message><source>The model wrote a tool call that could not be run</source><translation>모델이 실행할 수 없는 도구 호출을 작성했습니다</translation></message>
<message><source>The model's answer was empty or cut off</source><translation>모델의 답변이 비어 있거나 잘렸습니다</translation></message>
<message><source>The model's name is empty</source><translation>모델 이름이 비어 있습니다</translation></message>
<message><source>The model's server must be {expected}</source><translation>모델의 서버는 {expected}이어야 합니다</translation></message>
<message><source>The model's tool call was too long for it to finish</source><translation>모델의 도구 호출이 너무 길어 끝맺지 못했습니다</translation></message>
<message><source>The model's usage limit is reached</source><translation>모델의 사용 한도에 도달했습니다</translation></message>
<message><source>The name must stay {name}</source><translation>이름은 {name} 그대로여야 합니다</translation></message>
<message><source>The name {host} was not found</source><translation>{host} 이름을 찾을 수 없습니다</translation></message>
<message><source>The network cannot be turned off over SSH</source><translation>SSH에서는 네트워크를 끌 수 없습니다</translation></message>
<message><source>The number "{rest}" is unclear alone</source><translation>숫자 "{rest}"만으로는 불분명합니다</translation></message>
<message><source>The number of runs must be a whole number above 0</source><translation>실행 횟수는 0보다 큰 정수여야 합니다</translation></message>
<message><source>The offset "{name}" does not say when the clocks change</source><translation>오프셋 "{name}"만으로는 시간 변경 시점을 알 수 없습니다</translation></message>
<message><source>The oldest of over {count} proposals; restore it to review it</source><translation>제안이 {count}개를 넘어 가장 오래된 것을 보관했습니다. 검토하려면 복원하세요</translation></message>
<message><source>The pasted text</source><translation>붙여 넣은 텍스트</translation></message>
<message><source>The pattern is not a regular expression: {error}</source><translation>패턴이 올바른 정규식이 아닙니다: {error}</translation></message>
<message><source>The period must be from 1 to {days:,} days</source><translation>기간은 1~{days:,}일이어야 합니다</translation></message>
<message><source>The person rejected this lesson in #{card}, so it was not proposed.</source><translation>#{card}에서 거절된 교훈이므로 제안하지 않았습니다.</translation></message>
<message><source>The pinned skill {name} is gone or cannot be used</source><translation>고정한 스킬 {name}이(가) 없거나 사용할 수 없습니다</translation></message>
<message><source>The port for the sign-in cannot be opened</source><translation>로그인에 쓸 포트를 열 수 없습니다</translation></message>
<message><source>The previous built-in model is still shutting down</source><translation>이전 내장 모델이 아직 종료 중입니다</translation></message>
<message><source>The process takes no more input</source><translation>프로세스가 더 이상 입력을 받지 않습니다</translation></message>
<message><source>The process that handles files ended unexpectedly</source><translation>파일 처리 프로세스가 예기치 않게 종료되었습니다</translation></message>
<message><source>The process that runs its check ended unexpectedly</source><translation>검사를 실행하던 프로세스가 예기치 않게 끝났습니다</translation></message>
<message><source>The profile {profile} lists the hosts to reach, which the {backend} backend cannot hold to</source><translation>{profile} 프로필은 접속할 호스트를 제한하지만 {backend} 백엔드는 이를 지킬 수 없습니다</translation></message>
<message><source>The profile {profile} turns the network off, which the {backend} backend cannot do</source><translation>{profile} 프로필은 네트워크를 끄지만 {backend} 백엔드는 이를 지원하지 않습니다</translation></message>
<message><source>The proposal left Review</source><translation>제안이 검토 열을 벗어났습니다</translation></message>
<message><source>The proposal or its skill changed meanwhile</source><translation>그사이 제안이나 스킬이 바뀌었습니다</translation></message>
<message><source>The proxy in {scheme}_PROXY cannot be used</source><translation>{scheme}_PROXY의 프록시를 쓸 수 없습니다</translation></message>
<message><source>The reasoning effort must be {expected}</source><translation>추론 수준은 {expected}이어야 합니다</translation></message>
<message><source>The reply from {host} did not end within the model's limit of {tokens:,} tokens, and was cut off</source><translation>{host}의 응답이 모델의 한도인 {tokens:,} 토큰 안에 끝나지 않아 중단했습니다</translation></message>
<message><source>The repository has no branch or tag named {name}</source><translation>저장소에 {name} 브랜치나 태그가 없습니다</translation></message>
<message><source>The repository has no remote to push to</source><translation>저장소에 푸시할 원격이 없습니다</translation></message>
<message><source>The repository is over the limit of {most} skills or {mb} MB</source><translation>저장소가 스킬 {most}개 또는 {mb} MB 한도를 넘습니다</translation></message>
<message><source>The run hit an unexpected {error}; retry, and see {logs}.</source><translation>실행 중 예기치 않은 {error} 오류가 발생했습니다. 다시 시도하고 {logs}을(를) 확인하세요.</translation></message>
<message><source>The run reached its limit of {n:,} steps</source><translation>실행이 {n:,}단계 한도에 도달했습니다</translation></message>
<message><source>The same lines have changed since you began</source><translation>편집하는 사이 같은 줄이 바뀌었습니다</translation></message>
<message><source>The sandbox cannot be used, as {cause}</source><translation>샌드박스를 사용할 수 없습니다({cause})</translation></message>
<message><source>The sandbox could not be started ({why})</source><translation>샌드박스를 시작할 수 없습니다({why})</translation></message>
<message><source>The sandbox did not answer in {seconds} seconds</source><translation>샌드박스가 {seconds}초 안에 응답하지 않았습니다</translation></message>
<message><source>The sandbox has ended</source><translation>샌드박스가 종료되었습니다</translation></message>
<message><source>The sandbox works now</source><translation>이제 샌드박스가 작동합니다</translation></message>
<message><source>The sandbox {id} has failed</source><translation>{id} 샌드박스에 장애가 생겼습니다</translation></message>
<message><source>The schedule of card {id} has no time left</source><translation>{id}번 카드의 일정에 남은 실행이 없습니다</translation></message>
<message><source>The schedule would end before its next run</source><translation>다음 실행 전에 일정이 끝납니다</translation></message>
<message><source>The server at {host}</source><translation>{host} 서버</translation></message>
<message><source>The server at {host} does not speak HTTPS</source><translation>{host} 서버는 HTTPS를 지원하지 않습니다</translation></message>
<message><source>The server at {host} names a gateway on another host</source><translation>{host}의 서버가 다른 호스트의 게이트웨이를 지정합니다</translation></message>
<message><source>The server has now said how large its window is</source><translation>서버가 컨텍스트 크기를 알려 왔습니다</translation></message>
<message><source>The server needs {expected}</source><translation>서버에 필요한 것: {expected}</translation></message>
<message><source>The server seems to drop a part of each request; raise its context size, or set model.context_length to it.</source><translation>서버가 요청의 일부를 버리는 것 같습니다. 서버의 컨텍스트 크기를 늘리거나 model.context_length를 그에 맞추세요.</translation></message>
<message><source>The service is over its rate limit</source><translation>서비스의 요청 한도를 넘었습니다</translation></message>
<message><source>The set-up command failed:&#10;{output}</source><translation>준비 명령이 실패했습니다:&#10;{output}</translation></message>
<message><source>The sign-in came back without this app's client ID</source><translation>로그인 응답에 이 앱의 클라이언트 ID가 없습니다</translation></message>
<message><source>The sign-in could not be verified</source><translation>로그인을 검증하지 못했습니다</translation></message>
<message><source>The sign-in to the MCP server {name} has ended</source><translation>MCP 서버 {name}의 로그인이 만료되었습니다</translation></message>
<message><source>The sign-in to {name} could not be renewed ({why})</source><translation>{name} 로그인을 갱신하지 못했습니다({why})</translation></message>
<message><source>The sign-in to {name} failed ({why})</source><translation>{name}에 로그인하지 못했습니다({why})</translation></message>
<message><source>The sign-in was not completed ({why})</source><translation>로그인이 완료되지 않았습니다({why})</translation></message>
<message><source>The skill has been removed since; restore it, or reject this.</source><translation>그사이 스킬이 제거되었습니다. 복원하거나 이 제안을 거절하세요.</translation></message>
<message><source>The skill has been used or pinned since</source><translation>그사이 스킬이 사용되었거나 고정되었습니다</translation></message>
<message><source>The skill has no file {path}</source><translation>스킬에 {path} 파일이 없습니다</translation></message>
<message><source>The skill in {folder} has the same name; rename one of them.</source><translation>{folder}의 스킬과 이름이 같습니다. 하나의 이름을 바꾸세요.</translation></message>
<message><source>The skill is over the limit of {mb} MB</source><translation>스킬이 {mb} MB 한도를 넘습니다</translation></message>
<message><source>The skill is over the limit of {most:,} files</source><translation>스킬이 파일 {most:,}개 한도를 넘습니다</translation></message>
<message><source>The skill {name} cannot be pinned. {unusable_reason}</source><translation>{name} 스킬을 고정할 수 없습니다. {unusable_reason}</translation></message>
<message><source>The skill {name} was removed</source><translation>{name} 스킬은 제거되었습니다</translation></message>
<message><source>The skill's name has no letters or digits</source><translation>스킬 이름에 문자나 숫자가 없습니다</translation></message>
<message><source>The skill's name is over the limit of {most} characters</source><translation>스킬 이름이 {most}자 한도를 넘습니다</translation></message>
<message><source>The skill's name must stay {name}</source><translation>스킬 이름은 {name} 그대로여야 합니다</translation></message>
<message><source>The skills in {source} are over the limit of {mb} MB</source><translation>{source}의 스킬이 {mb} MB 한도를 넘습니다</translation></message>
<message><source>The source has no “{name}”</source><translation>원본에 “{name}” 항목이 없습니다</translation></message>
<message><source>The source is over the limit of {cards:,} cards</source><translation>원본이 카드 {cards:,}개 한도를 넘습니다</translation></message>
<message><source>The starting checkpoint of card {id} is missing or damaged</source><translation>{id}번 카드의 시작 체크포인트가 없거나 손상되었습니다</translation></message>
<message><source>The state file cannot be attached to one of its own cards</source><translation>상태 파일은 그 안의 카드에 첨부할 수 없습니다</translation></message>
<message><source>The state file cannot be read ({error})</source><translation>상태 파일을 읽을 수 없습니다({error})</translation></message>
<message><source>The state file was damaged, and has been repaired. The original is kept in {path}.</source><translation>상태 파일이 손상되어 복구했습니다. 원본은 {path}에 보관되어 있습니다.</translation></message>
<message><source>The state file {path} cannot be used ({why})</source><translation>상태 파일 {path}을(를) 사용할 수 없습니다({why})</translation></message>
<message><source>The submodule {path} was not fetched. If it has skills, give its own URL.</source><translation>서브모듈 {path}은(는) 가져오지 않았습니다. 스킬이 들어 있다면 그 서브모듈의 URL을 입력하세요.</translation></message>
<message><source>The text has {count:,} characters</source><translation>내용이 {count:,}자입니다</translation></message>
<message><source>The text still has the markers of a conflict</source><translation>아직 충돌 표시가 남아 있습니다</translation></message>
<message><source>The tools of {name} cannot be noted ({why})</source><translation>{name}의 도구 목록을 기록할 수 없습니다({why})</translation></message>
<message><source>The trial did not finish. {cause}; run it again.</source><translation>시험이 끝나지 않았습니다. {cause}. 다시 실행하세요.</translation></message>
<message><source>The trial did not finish. {error}</source><translation>시험이 끝나지 않았습니다. {error}</translation></message>
<message><source>The trial did not show that cards do as well without it</source><translation>이 스킬 없이도 카드가 잘된다는 것을 시험에서 확인하지 못했습니다</translation></message>
<message><source>The trial has finished</source><translation>시험이 끝났습니다</translation></message>
<message><source>The trial of proposal {id} has no replay of card {card}</source><translation>제안 {id}의 시험에는 카드 {card}의 재실행이 없습니다</translation></message>
<message><source>The trial was stopped.</source><translation>시험이 중지되었습니다.</translation></message>
<message><source>The window is smaller than was thought</source><translation>컨텍스트가 예상보다 작습니다</translation></message>
<message><source>The window needs the system library {library}</source><translation>창을 열려면 시스템 라이브러리 {library}이(가) 필요합니다</translation></message>
<message><source>The year {year} is in the past</source><translation>{year}년은 이미 지났습니다</translation></message>
<message><source>The year {year} is over a hundred years away</source><translation>{year}년은 100년 넘게 남았습니다</translation></message>
<message><source>The {backend} backend keeps no copies of your files</source><translation>{backend} 백엔드는 파일 사본을 보관하지 않습니다</translation></message>
<message><source>The {part} is not one time</source><translation>{part}만으로는 시각이 정해지지 않습니다</translation></message>
<message><source>The {vendor} sandbox did not start ({why})</source><translation>{vendor} 샌드박스를 시작하지 못했습니다({why})</translation></message>
<message><source>The {vendor} sandbox ended and lost this run's files</source><translation>{vendor} 샌드박스가 종료되어 이번 실행의 파일을 잃었습니다</translation></message>
<message><source>The {vendor} sandbox had lost its latest files, so yours are sent afresh.</source><translation>{vendor} 샌드박스가 최신 파일을 잃어 내 파일을 다시 보냅니다.</translation></message>
<message><source>The {vendor} sandbox has no bash or no home folder to write in</source><translation>{vendor} 샌드박스에 bash나 쓰기 가능한 홈 폴더가 없습니다</translation></message>
<message><source>The {vendor} sandbox was stopped with the engine</source><translation>{vendor} 샌드박스가 엔진과 함께 중지되었습니다</translation></message>
<message><source>The {what} has {count:,} characters</source><translation>{what} 길이가 {count:,}자입니다</translation></message>
<message><source>The {what} is empty</source><translation>{what} 항목이 비어 있습니다</translation></message>
<message><source>The {what} is over the limit of 1 MB</source><translation>{what} 항목이 1 MB 한도를 넘습니다</translation></message>
<message><source>There is already a board “{name}”</source><translation>“{name}” 보드가 이미 있습니다</translation></message>
<message><source>There is already a skill {name}</source><translation>{name} 스킬이 이미 있습니다</translation></message>
<message><source>There is no 29 February in {year}, so it would never come</source><translation>{year}년에는 2월 29일이 없으므로 그날은 오지 않습니다</translation></message>
<message><source>There is no MCP server “{name}”</source><translation>“{name}” MCP 서버가 없습니다</translation></message>
<message><source>There is no agent “{name}”</source><translation>“{name}” 에이전트가 없습니다</translation></message>
<message><source>There is no backend “{name}”</source><translation>“{name}” 백엔드가 없습니다</translation></message>
<message><source>There is no board “{name}”</source><translation>“{name}” 보드가 없습니다</translation></message>
<message><source>There is no built-in model “{name}”</source><translation>“{name}” 내장 모델이 없습니다</translation></message>
<message><source>There is no card {id}</source><translation>{id}번 카드가 없습니다</translation></message>
<message><source>There is no command /{name}</source><translation>/{name} 명령이 없습니다</translation></message>
<message><source>There is no cron shorthand "{text}"</source><translation>"{text}" cron 약어는 없습니다</translation></message>
<message><source>There is no destination “{name}”</source><translation>“{name}” 받는 곳이 없습니다</translation></message>
<message><source>There is no month {month}</source><translation>{month}월은 없습니다</translation></message>
<message><source>There is no preview for a file such as {name}</source><translation>{name} 같은 파일은 미리 볼 수 없습니다</translation></message>
<message><source>There is no profile “{name}”</source><translation>“{name}” 프로필이 없습니다</translation></message>
<message><source>There is no screen to open the window on</source><translation>창을 열 화면이 없습니다</translation></message>
<message><source>There is no setting “{name}”</source><translation>“{name}” 설정이 없습니다</translation></message>
<message><source>There is no skill “{name}”</source><translation>“{name}” 스킬이 없습니다</translation></message>
<message><source>There is no such date and time as "{text}"</source><translation>"{text}" 같은 날짜와 시각은 없습니다</translation></message>
<message><source>There is no such skill to export</source><translation>내보낼 스킬이 없습니다</translation></message>
<message><source>There is no template “{name}”</source><translation>“{name}” 템플릿이 없습니다</translation></message>
<message><source>There is no time "{time}"</source><translation>"{time}" 시각은 없습니다</translation></message>
<message><source>There is no time zone "{name}"</source><translation>"{name}" 시간대는 없습니다</translation></message>
<message><source>There is no toolset “{name}”</source><translation>“{name}” 도구 모음이 없습니다</translation></message>
<message><source>There is no training run {id}</source><translation>{id}번 학습 실행이 없습니다</translation></message>
<message><source>There is no undo on the {backend} backend.</source><translation>{backend} 백엔드에서는 실행 취소를 할 수 없습니다.</translation></message>
<message><source>There is no {day} {month}, so it would never come</source><translation>{month} {day}일은 없으므로 그날은 오지 않습니다</translation></message>
<message><source>There is not enough memory to load {name}</source><translation>{name} 모델을 불러올 메모리가 부족합니다</translation></message>
<message><source>There is nothing to learn from yet</source><translation>아직 배울 내용이 없습니다</translation></message>
<message><source>There is over 1 GB to copy to or from {name}</source><translation>{name} 쪽과 주고받을 데이터가 1 GB를 넘습니다</translation></message>
<message><source>There was no good backup.</source><translation>쓸 수 있는 백업이 없었습니다.</translation></message>
<message><source>There was nothing to deliver</source><translation>반영할 내용이 없었습니다</translation></message>
<message><source>These cards are lost: {cards}.</source><translation>사라진 카드: {cards}.</translation></message>
<message><source>These cards lack a part of what they had: {cards}.</source><translation>일부가 빠진 카드: {cards}.</translation></message>
<message><source>These cards may lack the latest of their {what}: {cards}.</source><translation>최근의 {what}이(가) 빠졌을 수 있는 카드: {cards}.</translation></message>
<message><source>These may be missing, and are never taken from a backup: {what}.</source><translation>빠졌을 수 있으며 백업에서 가져오지 않는 항목: {what}.</translation></message>
<message><source>These words do not make one schedule together</source><translation>하나의 일정으로 읽을 수 없습니다</translation></message>
<message><source>These words do not name one moment</source><translation>하나의 시점으로 읽을 수 없습니다</translation></message>
<message><source>They are no longer paired</source><translation>더 이상 연결되어 있지 않습니다</translation></message>
<message><source>Thinking</source><translation>생각하는 중</translation></message>
<message><source>This ChatGPT plan cannot be used here ({detail})</source><translation>이 ChatGPT 요금제는 여기서 쓸 수 없습니다({detail})</translation></message>
<message><source>This backend needs Linux, and {name} runs {system}</source><translation>이 백엔드에는 Linux가 필요하지만 {name}의 운영 체제는 {system}입니다</translation></message>
<message><source>This card has {count} open proposals, which is enough</source><translation>This card has {count} open proposals, which is enough</translation></message>
<message><source>This folder's {vendor} sandbox is in use with another network setting</source><translation>이 폴더의 {vendor} 샌드박스가 다른 네트워크 설정으로 사용 중입니다</translation></message>
<message><source>This is a test from Hermes Desktop.</source><translation>Hermes Desktop에서 보낸 테스트입니다.</translation></message>
<message><source>This memory is full, and would be {over:,} characters over its cap of {cap:,}</source><translation>기억이 가득 차 한도 {cap:,}자를 {over:,}자 넘게 됩니다</translation></message>
<message><source>This model cannot see pictures, so it is sent none</source><translation>이 모델은 그림을 볼 수 없어 그림을 보내지 않습니다</translation></message>
<message><source>This model is too small to both talk and use tools, so here it only talks. /run TEXT gives it a task.</source><translation>이 모델은 대화와 도구 사용을 함께 하기에는 너무 작아 여기서는 대화만 합니다. 작업을 맡기려면 /run TEXT를 사용하세요.</translation></message>
<message><source>This model needs a server that holds it to a JSON schema</source><translation>이 모델에는 응답을 JSON 스키마에 맞추는 서버가 필요합니다</translation></message>
<message><source>This model's price is unknown, so budgets in dollars do not limit it; set one in tokens.</source><translation>이 모델은 가격을 알 수 없어 달러 예산이 적용되지 않습니다. 토큰 예산을 설정하세요.</translation></message>
<message><source>This proposal has no text to revise</source><translation>이 제안에는 수정할 내용이 없습니다</translation></message>
<message><source>This proxy takes http:// addresses, and CONNECT for all others</source><translation>이 프록시는 http:// 주소를 받으며, 그 밖에는 CONNECT를 써야 합니다</translation></message>
<message><source>Those hours can be read in two ways</source><translation>시간 범위를 두 가지로 읽을 수 있습니다</translation></message>
<message><source>Those hours end when they begin</source><translation>시작과 끝 시각이 같습니다</translation></message>
<message><source>Those hours run into the next day, so the days are unclear</source><translation>시간 범위가 다음 날로 넘어가 요일이 불분명합니다</translation></message>
<message><source>Thu</source><translation>목</translation></message>
<message><source>Thursday</source><translation>목요일</translation></message>
<message><source>Thursdays</source><translation>목요일</translation></message>
<message><source>Today's budget of {limit} is spent</source><translation>오늘 예산 {limit}을(를) 모두 썼습니다</translation></message>
<message><source>Together with later changes, the skill would not load; edit this, or reject it.</source><translation>이후 변경과 합치면 스킬을 불러올 수 없습니다. 이 제안을 편집하거나 거절하세요.</translation></message>
<message><source>Tonight is not in the {part}</source><translation>tonight와 {part}은(는) 함께 쓸 수 없습니다</translation></message>
<message><source>Trained to use tools, but less able; for machines with 4 GB of memory.</source><translation>도구 사용을 학습했지만 성능은 낮습니다. 메모리 4 GB 컴퓨터용입니다.</translation></message>
<message><source>Trained to use tools; for machines with 8 GB of memory or more.</source><translation>도구 사용을 학습했습니다. 메모리 8 GB 이상 컴퓨터용입니다.</translation></message>
<message><source>Trying again in {seconds} s. {cause}</source><translation>{seconds}초 후 다시 시도합니다. {cause}</translation></message>
<message><source>Tue</source><translation>화</translation></message>
<message><source>Tuesday</source><translation>화요일</translation></message>
<message><source>Tuesdays</source><translation>화요일</translation></message>
<message><source>Turned {toolset} on for this card</source><translation>이 카드에서 {toolset} 켬</translation></message>
<message><source>Turns text into speech, by Piper on this machine or by OpenAI.</source><translation>이 컴퓨터의 Piper 또는 OpenAI로 글을 음성으로 바꿉니다.</translation></message>
<message><source>Typed into {ref}</source><translation>{ref}에 입력함</translation></message>
<message><source>Typing into {ref}</source><translation>{ref}에 입력 중</translation></message>
<message><source>Undid #{id}</source><translation>#{id} 실행 취소함</translation></message>
<message><source>Updated the plan</source><translation>계획 갱신함</translation></message>
<message><source>Used {tool} of {server}</source><translation>{server}의 {tool} 사용함</translation></message>
<message><source>Uses web pages in your Chromium or Chrome, in a profile of its own.</source><translation>Chromium 또는 Chrome의 별도 프로필에서 웹 페이지를 사용합니다.</translation></message>
<message><source>Using {tool} of {server}</source><translation>{server}의 {tool} 사용 중</translation></message>
<message><source>Waiting for another download of {title}</source><translation>다른 {title} 다운로드를 기다리는 중</translation></message>
<message><source>Waiting for subagents</source><translation>하위 에이전트를 기다리는 중</translation></message>
<message><source>Waiting for the built-in model</source><translation>내장 모델을 기다리는 중</translation></message>
<message><source>Waiting to run its check</source><translation>검사 실행 대기 중</translation></message>
<message><source>Waits behind #{id}, which is about the same</source><translation>같은 주제의 #{id} 뒤에서 대기 중</translation></message>
<message><source>Waits for #{id}, which works in the same folder</source><translation>같은 폴더에서 작업하는 #{id} 대기 중</translation></message>
<message><source>Waits for a trial without the skill</source><translation>스킬 없이 하는 시험을 기다리는 중</translation></message>
<message><source>Waits for its folder</source><translation>폴더 대기 중</translation></message>
<message><source>Waits for its subagents</source><translation>하위 에이전트 대기 중</translation></message>
<message><source>Waits for the engine to start</source><translation>엔진이 시작되기를 기다리는 중</translation></message>
<message><source>Waits for the window or `hermes-desktop serve`</source><translation>창 또는 `hermes-desktop serve`를 기다리는 중</translation></message>
<message><source>Waits for {cards}</source><translation>{cards} 대기 중</translation></message>
<message><source>Waits until {time}: {cause}</source><translation>{time}까지 대기: {cause}</translation></message>
<message><source>Waits, as {column} is at its limit</source><translation>{column} 열이 한도에 도달해 대기 중</translation></message>
<message><source>Was given the instructions in {paths}</source><translation>{paths}의 지침을 받았습니다</translation></message>
<message><source>Was not given {paths}, a link that leads out of the project; attach the file to give it</source><translation>{paths}은(는) 프로젝트 밖으로 가는 링크라서 주지 않았습니다. 주려면 그 파일을 첨부하세요</translation></message>
<message><source>Watched {video_url}</source><translation>{video_url} 시청함</translation></message>
<message><source>Watching {video_url}</source><translation>{video_url} 시청 중</translation></message>
<message><source>Wed</source><translation>수</translation></message>
<message><source>Wednesday</source><translation>수요일</translation></message>
<message><source>Wednesdays</source><translation>수요일</translation></message>
<message><source>Weekdays</source><translation>평일</translation></message>
<message><source>Weekends</source><translation>주말</translation></message>
<message><source>Went back</source><translation>뒤로 감</translation></message>
<message><source>What arrived as {name} is not a model</source><translation>{name}(으)로 받은 파일이 모델이 아닙니다</translation></message>
<message><source>What card {id} asks cannot be allowed for good</source><translation>{id}번 카드의 요청은 항상 허용할 수 없습니다</translation></message>
<message><source>What could not be read was taken from the backup of {when}.</source><translation>읽을 수 없는 부분은 {when}의 백업에서 가져왔습니다.</translation></message>
<message><source>What it did in its earlier folder stays in {workspace}</source><translation>이전 폴더에서 한 작업은 {workspace}에 남아 있습니다</translation></message>
<message><source>When accepted: {action}</source><translation>수락 시: {action}</translation></message>
<message><source>Windows starts no command over 260 characters at login</source><translation>Windows는 로그인할 때 260자가 넘는 명령을 실행하지 않습니다</translation></message>
<message><source>With that change, {path}</source><translation>그렇게 바꾸면 {path}</translation></message>
<message><source>Within set days or hours an interval is whole minutes and under a day</source><translation>요일이나 시간 범위를 정한 경우 간격은 하루 미만의 분 단위여야 합니다</translation></message>
<message><source>Works in place, as you chose</source><translation>선택한 대로 폴더에서 직접 작업합니다</translation></message>
<message><source>Works on a copy of your folder</source><translation>폴더의 사본에서 작업합니다</translation></message>
<message><source>Works on a copy, from {target}</source><translation>{target}에서 만든 사본에서 작업합니다</translation></message>
<message><source>Works on a copy, from {target} and your uncommitted work</source><translation>{target}과(와) 커밋하지 않은 작업으로 만든 사본에서 작업합니다</translation></message>
<message><source>Writing</source><translation>작성 중</translation></message>
<message><source>Writing {path}</source><translation>{path} 쓰는 중</translation></message>
<message><source>Written by you</source><translation>직접 작성함</translation></message>
<message><source>Wrote {path}</source><translation>{path} 작성함</translation></message>
<message><source>You are not signed in to the MCP server {name}</source><translation>MCP 서버 {name}에 로그인되어 있지 않습니다</translation></message>
<message><source>You have a skill of this name. Cards get yours, unless you turn it off.</source><translation>같은 이름의 내 스킬이 있습니다. 내 스킬을 끄지 않으면 카드는 내 스킬을 받습니다.</translation></message>
<message><source>You put back {count:,} file</source><translation>파일 {count:,}개를 되돌렸습니다</translation></message>
<message><source>You put back {count:,} files</source><translation>파일 {count:,}개를 되돌렸습니다</translation></message>
<message><source>Your branch changed meanwhile, so nothing was written</source><translation>그사이 브랜치가 바뀌어 아무것도 쓰지 않았습니다</translation></message>
<message><source>Your branch kept moving while the card was being checked</source><translation>카드를 검사하는 동안 브랜치가 계속 바뀌었습니다</translation></message>
<message><source>Your folder has left the branch {branch}</source><translation>폴더가 {branch} 브랜치를 벗어났습니다</translation></message>
<message><source>Your login shell, {shell}, {what}</source><translation>로그인 셸({shell})이 {what}</translation></message>
<message><source>Your new skill was noted on another card's proposal</source><translation>Your new skill was noted on another card's proposal</translation></message>
<message><source>Your own model.</source><translation>직접 준비한 모델입니다.</translation></message>
<message><source>Your proposal #{card} is withdrawn.</source><translation>제안 #{card}을(를) 철회했습니다.</translation></message>
<message><source>Your proxy did not lead to {address} ({why})</source><translation>프록시로 {address}에 연결하지 못했습니다({why})</translation></message>
<message><source>Your proxy is reached by {scheme}, which the sandbox cannot speak</source><translation>샌드박스는 프록시가 쓰는 {scheme}을(를) 지원하지 않습니다</translation></message>
<message><source>Your repository has a conflict of its own in {path}</source><translation>저장소의 {path}에 기존 충돌이 있습니다</translation></message>
<message><source>Your repository is in the middle of {what} ({file})</source><translation>저장소에서 {what} 작업이 진행 중입니다({file})</translation></message>
<message><source>Your versions from before it was accepted are kept in {folder}</source><translation>수락하기 전의 파일은 {folder}에 보관되어 있습니다</translation></message>
<message><source>Your {name} hook cannot run</source><translation>{name} 훅을 실행할 수 없습니다</translation></message>
<message><source>Your {name} hook cannot run here, or refuses all: it fails without this card too</source><translation>{name} 훅을 여기서 실행할 수 없거나 훅이 모두 거부합니다. 이 카드가 없어도 실패합니다</translation></message>
<message><source>Your {name} hook refused it</source><translation>{name} 훅이 거부했습니다</translation></message>
<message><source>`diff {id}` lists its files</source><translation>`diff {id}`로 파일 목록을 볼 수 있습니다</translation></message>
<message><source>`git {verb}` failed ({why})</source><translation>`git {verb}` 명령이 실패했습니다({why})</translation></message>
<message><source>`hermes-desktop config get` lists them</source><translation>`hermes-desktop config get`으로 목록을 확인하세요</translation></message>
<message><source>`hermes-desktop list --kind chat` shows those</source><translation>`hermes-desktop list --kind chat`으로 채팅을 보세요</translation></message>
<message><source>`list --kind skill` shows those</source><translation>스킬 제안은 `list --kind skill`로 확인하세요</translation></message>
<message><source>a GitHub issue list</source><translation>GitHub 이슈 목록</translation></message>
<message><source>a Hermes Agent home</source><translation>Hermes Agent 홈</translation></message>
<message><source>a Jira export</source><translation>Jira 내보내기 파일</translation></message>
<message><source>a Linear export</source><translation>Linear 내보내기 파일</translation></message>
<message><source>a Markdown checklist</source><translation>Markdown 체크리스트</translation></message>
<message><source>a TickTick backup</source><translation>TickTick 백업</translation></message>
<message><source>a Todoist project</source><translation>Todoist 프로젝트</translation></message>
<message><source>a Trello board</source><translation>Trello 보드</translation></message>
<message><source>a backend that exists; set terminal.backend to one of {known}</source><translation>존재하는 백엔드. terminal.backend를 {known} 중 하나로 설정하세요</translation></message>
<message><source>a board's CSV export</source><translation>보드의 CSV 내보내기 파일</translation></message>
<message><source>a checkout of tinker-atropos; name its folder under Settings › Services</source><translation>tinker-atropos 체크아웃(설정 › 서비스에서 폴더를 지정하세요)</translation></message>
<message><source>a cherry-pick</source><translation>체리픽</translation></message>
<message><source>a command or an address; set mcp_servers.{name}.command or .url</source><translation>명령 또는 주소(mcp_servers.{name}.command 또는 .url을 설정하세요)</translation></message>
<message><source>a correction. {cause}</source><translation>수정. {cause}</translation></message>
<message><source>a file has neither text nor base64</source><translation>파일에 text도 base64도 없음</translation></message>
<message><source>a host; set terminal.ssh_host</source><translation>호스트. terminal.ssh_host를 설정하세요</translation></message>
<message><source>a list of arguments, or a line in which every quote is closed</source><translation>인수 목록 또는 따옴표가 모두 닫힌 한 줄</translation></message>
<message><source>a list of hosts, such as github.com, *.example.com or db.example.com:5432</source><translation>github.com, *.example.com, db.example.com:5432 같은 호스트 목록</translation></message>
<message><source>a list of names</source><translation>이름 목록</translation></message>
<message><source>a merge</source><translation>병합</translation></message>
<message><source>a name was expected</source><translation>이름이 와야 함</translation></message>
<message><source>a number has thousands of digits</source><translation>수천 자리의 숫자가 있음</translation></message>
<message><source>a part of it cannot be read</source><translation>일부를 읽을 수 없음</translation></message>
<message><source>a part of it makes no sense</source><translation>일부 내용이 올바르지 않음</translation></message>
<message><source>a pause</source><translation>일시 중지</translation></message>
<message><source>a port, from 1 to 65535</source><translation>1부터 65535까지의 포트 번호</translation></message>
<message><source>a procedure is a skill</source><translation>절차는 스킬로 만드세요</translation></message>
<message><source>a quote is not closed</source><translation>따옴표가 닫히지 않았습니다</translation></message>
<message><source>a rebase</source><translation>리베이스</translation></message>
<message><source>a renamed folder</source><translation>이름이 바뀐 폴더</translation></message>
<message><source>a revert</source><translation>리버트</translation></message>
<message><source>a row of {table} refers to one of {parent} that is missing</source><translation>{table}의 행이 없는 {parent}의 행을 가리킴</translation></message>
<message><source>a server with OpenAI's Responses API</source><translation>OpenAI의 Responses API를 지원하는 서버</translation></message>
<message><source>a service ({choices}) or an address, then a model's name</source><translation>서비스({choices}) 또는 주소와 모델 이름</translation></message>
<message><source>a sign-in; enter your app's client ID under Settings › Services, and sign in there</source><translation>로그인. 설정 › 서비스에서 앱의 클라이언트 ID를 입력하고 로그인하세요</translation></message>
<message><source>a sign-in; {how}</source><translation>로그인({how})</translation></message>
<message><source>a spreadsheet</source><translation>스프레드시트</translation></message>
<message><source>a value</source><translation>어떤 값</translation></message>
<message><source>a value in place of {variable}, as all cards share it</source><translation>{variable} 대신 쓸 값(모든 카드가 이 서버를 함께 씁니다)</translation></message>
<message><source>a whole number</source><translation>정수</translation></message>
<message><source>a whole number above 0</source><translation>0보다 큰 정수</translation></message>
<message><source>a working sandbox, as {cause}</source><translation>작동하는 샌드박스({cause})</translation></message>
<message><source>accept a card</source><translation>카드 수락</translation></message>
<message><source>accept it again</source><translation>다시 수락하세요</translation></message>
<message><source>accept it with another message</source><translation>다른 메시지로 수락하세요</translation></message>
<message><source>accept it with another message; or {remedy}</source><translation>다른 메시지로 수락하거나 {remedy}</translation></message>
<message><source>accept or reject that first</source><translation>그 카드를 먼저 수락하거나 거절하세요</translation></message>
<message><source>act on the board in your name</source><translation>내 이름으로 보드 조작</translation></message>
<message><source>add "of the month"</source><translation>"of the month"를 붙이세요</translation></message>
<message><source>add "of the month", or write "{interval}"</source><translation>"of the month"를 붙이거나 "{interval}" 형식으로 입력하세요</translation></message>
<message><source>add a --- line after its last field</source><translation>마지막 필드 뒤에 --- 줄을 추가하세요</translation></message>
<message><source>add a `{key}:` line to its frontmatter</source><translation>프런트매터에 `{key}:` 줄을 추가하세요</translation></message>
<message><source>add a card for another agent</source><translation>다른 에이전트에게는 카드를 추가하세요</translation></message>
<message><source>add a card for the task, and try that</source><translation>그 작업의 카드를 추가해서 시도하세요</translation></message>
<message><source>add a row for each card</source><translation>카드마다 한 행을 추가하세요</translation></message>
<message><source>add a space and the model's name</source><translation>공백과 모델 이름을 덧붙이세요</translation></message>
<message><source>add another card to work the other way</source><translation>다른 방식으로 작업하려면 새 카드를 추가하세요</translation></message>
<message><source>add credit, or choose another model</source><translation>충전하거나 다른 모델을 선택하세요</translation></message>
<message><source>add it at Slack and install the app again</source><translation>Slack에서 추가한 뒤 앱을 다시 설치하세요</translation></message>
<message><source>add it, or leave the check out</source><translation>추가하거나 검사를 빼세요</translation></message>
<message><source>add it, or leave the command out</source><translation>추가하거나 명령을 빼세요</translation></message>
<message><source>add one, or accept it in another way</source><translation>원격을 추가하거나 다른 방식으로 수락하세요</translation></message>
<message><source>add one, such as "at {hour}pm"</source><translation>"at {hour}pm"처럼 시각을 추가하세요</translation></message>
<message><source>add the hours, such as "from 9 to 17"</source><translation>"from 9 to 17"처럼 시간 범위를 추가하세요</translation></message>
<message><source>add the text around it</source><translation>주변 텍스트를 더하세요</translation></message>
<message><source>add the text around it, or set replace_all</source><translation>앞뒤 텍스트를 덧붙이거나 replace_all을 설정하세요</translation></message>
<message><source>allow it in the app</source><translation>앱에서 허용하세요</translation></message>
<message><source>allow or deny an action</source><translation>동작 허용 또는 거부</translation></message>
<message><source>allow or deny that to let it go on</source><translation>허용하거나 거부하면 계속됩니다</translation></message>
<message><source>allow that by running `{command}`</source><translation>`{command}` 명령을 실행해 허용하세요</translation></message>
<message><source>an Asana export</source><translation>Asana 내보내기 파일</translation></message>
<message><source>an OpenAI-compatible server</source><translation>OpenAI 호환 서버</translation></message>
<message><source>an X11 desktop; log in to one, as Wayland lets no program see or use other windows</source><translation>X11 데스크톱(Wayland에서는 프로그램이 다른 창을 보거나 조작할 수 없으니 X11로 로그인하세요)</translation></message>
<message><source>an address such as http://127.0.0.1:8080/v1, with no password in it</source><translation>http://127.0.0.1:8080/v1처럼 비밀번호가 없는 주소</translation></message>
<message><source>an address with no query, and no variable that .env lacks</source><translation>쿼리가 없고 .env에 없는 변수도 쓰지 않는 주소</translation></message>
<message><source>an alias refers to nothing before it</source><translation>별칭이 가리키는 대상이 앞에 없음</translation></message>
<message><source>an amount of US dollars above 0, such as 2.50</source><translation>2.50처럼 0보다 큰 미국 달러 금액</translation></message>
<message><source>an export of Hermes Desktop</source><translation>Hermes Desktop 내보내기 파일</translation></message>
<message><source>an import starts no bot</source><translation>가져오기는 봇을 시작하지 않습니다</translation></message>
<message><source>another git command</source><translation>다른 git 명령</translation></message>
<message><source>another server of that name is imported</source><translation>같은 이름의 다른 서버를 가져옴</translation></message>
<message><source>answer its question with a comment</source><translation>댓글로 질문에 답하세요</translation></message>
<message><source>approve it or reject it</source><translation>승인하거나 거절하세요</translation></message>
<message><source>approve it, ask for changes or reject it</source><translation>승인하거나 수정을 요청하거나 거절하세요</translation></message>
<message><source>approve it, then rename its folder and edit it on disk</source><translation>승인한 뒤 디스크에서 폴더 이름을 바꾸고 편집하세요</translation></message>
<message><source>approve this one without naming any</source><translation>대체 항목 없이 승인하세요</translation></message>
<message><source>archive it instead</source><translation>대신 보관하세요</translation></message>
<message><source>as was found earlier</source><translation>앞서 발견됨</translation></message>
<message><source>ask for a number in that range</source><translation>이 범위의 수를 지정하세요</translation></message>
<message><source>ask them to</source><translation>사람에게 요청하세요</translation></message>
<message><source>ask them to approve it</source><translation>승인을 요청하세요</translation></message>
<message><source>ask them to move it</source><translation>이동을 요청하세요</translation></message>
<message><source>ask them to move it to Ready</source><translation>준비로 옮겨 달라고 요청하세요</translation></message>
<message><source>ask them to reject it</source><translation>거절을 요청하세요</translation></message>
<message><source>attach a copy</source><translation>사본을 첨부하세요</translation></message>
<message><source>attachments</source><translation>첨부 파일</translation></message>
<message><source>begin it with `name:` and `description:` between two --- lines</source><translation>두 --- 줄 사이에 `name:`과 `description:`을 넣어 시작하세요</translation></message>
<message><source>board's name</source><translation>보드 이름</translation></message>
<message><source>boards' names and settings</source><translation>보드의 이름과 설정</translation></message>
<message><source>bodies and results</source><translation>본문과 결과</translation></message>
<message><source>body</source><translation>본문</translation></message>
<message><source>bubblewrap is not installed</source><translation>bubblewrap이 설치되어 있지 않음</translation></message>
<message><source>change a chat's tools</source><translation>채팅의 도구 변경</translation></message>
<message><source>change a schedule or set its options</source><translation>일정 변경이나 옵션 설정</translation></message>
<message><source>change a service</source><translation>서비스 변경</translation></message>
<message><source>change boards and templates</source><translation>보드와 템플릿 변경</translation></message>
<message><source>change infrastructure</source><translation>인프라 변경</translation></message>
<message><source>change it by hand</source><translation>직접 변경하세요</translation></message>
<message><source>change its time, end or count</source><translation>시각, 종료일 또는 횟수를 바꾸세요</translation></message>
<message><source>change permissions widely</source><translation>광범위한 권한 변경</translation></message>
<message><source>change profiles, toolsets and permissions</source><translation>프로필, 도구 모음, 권한 변경</translation></message>
<message><source>change scheduled jobs</source><translation>예약 작업 변경</translation></message>
<message><source>change software</source><translation>소프트웨어 변경</translation></message>
<message><source>change something on GitHub</source><translation>GitHub에서 변경</translation></message>
<message><source>change spotify.port, and your app's redirect URI</source><translation>spotify.port와 앱의 리디렉션 URI를 바꾸세요</translation></message>
<message><source>change terminal.{setting}, then retry</source><translation>terminal.{setting} 설정을 바꾼 뒤 다시 시도하세요</translation></message>
<message><source>change that card's schedule</source><translation>그 카드의 일정을 변경하세요</translation></message>
<message><source>change what a started card comes after</source><translation>시작된 카드의 선행 카드 변경</translation></message>
<message><source>change what was learned</source><translation>배운 내용 변경</translation></message>
<message><source>change your git settings</source><translation>git 설정 변경</translation></message>
<message><source>changed</source><translation>변경됨</translation></message>
<message><source>check</source><translation>검사</translation></message>
<message><source>check access to {where}</source><translation>{where} 접근 권한을 확인하세요</translation></message>
<message><source>check before trying again</source><translation>다시 시도하기 전에 확인하세요</translation></message>
<message><source>check both</source><translation>둘 다 확인하세요</translation></message>
<message><source>check it</source><translation>확인해 보세요</translation></message>
<message><source>check its address</source><translation>주소를 확인하세요</translation></message>
<message><source>check its address and its settings, then try again</source><translation>주소와 설정을 확인한 뒤 다시 시도하세요</translation></message>
<message><source>check its address, or enter another client ID</source><translation>주소를 확인하거나 다른 클라이언트 ID를 입력하세요</translation></message>
<message><source>check its brackets, quotes and commas, and that no name is there twice</source><translation>괄호, 따옴표, 쉼표가 맞는지와 같은 이름이 두 번 나오지 않는지 확인하세요</translation></message>
<message><source>check its disk</source><translation>디스크를 확인하세요</translation></message>
<message><source>check its disk and permissions</source><translation>디스크와 권한을 확인하세요</translation></message>
<message><source>check its number</source><translation>카드 번호를 확인하세요</translation></message>
<message><source>check its permissions</source><translation>권한을 확인하세요</translation></message>
<message><source>check its permissions and free space</source><translation>권한과 남은 공간을 확인하세요</translation></message>
<message><source>check its permissions and the free space, then import again</source><translation>권한과 여유 공간을 확인한 뒤 다시 가져오세요</translation></message>
<message><source>check its spelling</source><translation>철자를 확인하세요</translation></message>
<message><source>check model.base_url, add its issuer to the system's certificates, or set SSL_CERT_FILE</source><translation>model.base_url을 확인하거나, 발급자를 시스템 인증서에 추가하거나, SSL_CERT_FILE을 설정하세요</translation></message>
<message><source>check out a branch that has it, then try again</source><translation>그 커밋이 있는 브랜치로 전환한 뒤 다시 시도하세요</translation></message>
<message><source>check spotify.accounts_url</source><translation>spotify.accounts_url을 확인하세요</translation></message>
<message><source>check terminal.docker_image and the network, then retry</source><translation>terminal.docker_image와 네트워크를 확인한 뒤 다시 시도하세요</translation></message>
<message><source>check terminal.singularity_image, then retry</source><translation>terminal.singularity_image를 확인한 뒤 다시 시도하세요</translation></message>
<message><source>check that it is running, then retry</source><translation>실행 중인지 확인한 뒤 다시 시도하세요</translation></message>
<message><source>check that its model works, then retry</source><translation>모델이 작동하는지 확인한 뒤 다시 시도하세요</translation></message>
<message><source>check that the ChatGPT plan is eligible, and sign in again</source><translation>사용할 수 있는 ChatGPT 요금제인지 확인하고 다시 로그인하세요</translation></message>
<message><source>check the API address</source><translation>API 주소를 확인하세요</translation></message>
<message><source>check the URL</source><translation>URL을 확인하세요</translation></message>
<message><source>check the URL and that git can reach it unasked</source><translation>URL과, git이 추가 입력 없이 접근할 수 있는지 확인하세요</translation></message>
<message><source>check the client ID, and sign in again under Settings › Services</source><translation>클라이언트 ID를 확인하고 설정 › 서비스에서 다시 로그인하세요</translation></message>
<message><source>check the connection, your account and terminal.{setting}, then retry</source><translation>연결, 계정, terminal.{setting} 설정을 확인한 뒤 다시 시도하세요</translation></message>
<message><source>check the disk</source><translation>디스크를 확인하세요</translation></message>
<message><source>check the firewall</source><translation>방화벽을 확인하세요</translation></message>
<message><source>check the folder and its free space</source><translation>폴더와 여유 공간을 확인하세요</translation></message>
<message><source>check the free space in {home}</source><translation>{home}의 여유 공간을 확인하세요</translation></message>
<message><source>check the network</source><translation>네트워크를 확인하세요</translation></message>
<message><source>check the network, and retry</source><translation>네트워크를 확인하고 다시 시도하세요</translation></message>
<message><source>check the path</source><translation>경로를 확인하세요</translation></message>
<message><source>check the path and free space</source><translation>경로와 남은 공간을 확인하세요</translation></message>
<message><source>check the path and its permissions</source><translation>경로와 권한을 확인하세요</translation></message>
<message><source>check the permissions and the free space</source><translation>권한과 여유 공간을 확인하세요</translation></message>
<message><source>check the permissions of it, its folder and its disk</source><translation>파일, 폴더, 디스크의 권한을 확인하세요</translation></message>
<message><source>check this machine's clock, and sign in again</source><translation>이 컴퓨터의 시계를 확인하고 다시 로그인하세요</translation></message>
<message><source>check {keys}, then retry</source><translation>{keys}을(를) 확인한 뒤 다시 시도하세요</translation></message>
<message><source>check {route} and model.base_url</source><translation>{route} 및 model.base_url을 확인하세요</translation></message>
<message><source>choose Hermes</source><translation>Hermes를 선택하세요</translation></message>
<message><source>choose a .gguf file</source><translation>.gguf 파일을 선택하세요</translation></message>
<message><source>choose a .gguf file made for llama.cpp</source><translation>llama.cpp용 .gguf 파일을 선택하세요</translation></message>
<message><source>choose a Hermes Agent home, or a file to import</source><translation>Hermes Agent 홈이나 가져올 파일을 선택하세요</translation></message>
<message><source>choose a backup</source><translation>백업을 선택하세요</translation></message>
<message><source>choose a backup from Settings › Data</source><translation>설정 › 데이터에서 백업을 선택하세요</translation></message>
<message><source>choose a backup from Settings › Data, or `hermes-desktop backup --list`</source><translation>설정 › 데이터 또는 `hermes-desktop backup --list`에서 백업을 선택하세요</translation></message>
<message><source>choose a base from {names}</source><translation>{names} 중에서 기준 브랜치를 고르세요</translation></message>
<message><source>choose a card's agent</source><translation>카드의 에이전트 선택</translation></message>
<message><source>choose a card's base branch</source><translation>카드의 기준 브랜치 선택</translation></message>
<message><source>choose a card's model</source><translation>카드의 모델 선택</translation></message>
<message><source>choose a card's reasoning effort</source><translation>카드의 추론 수준 선택</translation></message>
<message><source>choose a day that it has</source><translation>그 달에 있는 날짜를 선택하세요</translation></message>
<message><source>choose a day that the month has</source><translation>그 달에 있는 날짜를 선택하세요</translation></message>
<message><source>choose a file to attach</source><translation>첨부할 파일을 선택하세요</translation></message>
<message><source>choose a file with a row of headings and a row for each card</source><translation>머리글 행과 카드 행이 있는 파일을 선택하세요</translation></message>
<message><source>choose a folder in it</source><translation>그 안의 폴더를 선택하세요</translation></message>
<message><source>choose a higher number, or archive the card</source><translation>더 큰 수를 선택하거나 카드를 보관하세요</translation></message>
<message><source>choose a larger one</source><translation>더 큰 모델을 선택하세요</translation></message>
<message><source>choose a later end, or archive the card</source><translation>종료일을 늦추거나 카드를 보관하세요</translation></message>
<message><source>choose a model in the window</source><translation>창에서 모델을 선택하세요</translation></message>
<message><source>choose a model trained for tools, or turn on the server's tool support</source><translation>도구 사용을 학습한 모델을 선택하거나 서버의 도구 지원을 켜세요</translation></message>
<message><source>choose a model with a larger context window</source><translation>컨텍스트 창이 더 큰 모델을 선택하세요</translation></message>
<message><source>choose a model with a larger window</source><translation>컨텍스트가 더 큰 모델을 선택하세요</translation></message>
<message><source>choose a nearer one</source><translation>더 가까운 해를 선택하세요</translation></message>
<message><source>choose a time before or after the change</source><translation>시간 변경 전이나 후의 시각을 선택하세요</translation></message>
<message><source>choose a time that is still to come</source><translation>앞으로 올 시각을 선택하세요</translation></message>
<message><source>choose another</source><translation>다른 것을 선택하세요</translation></message>
<message><source>choose another backend</source><translation>다른 백엔드를 선택하세요</translation></message>
<message><source>choose another backup</source><translation>다른 백업을 선택하세요</translation></message>
<message><source>choose another day or year</source><translation>다른 날짜나 연도를 선택하세요</translation></message>
<message><source>choose another encoding</source><translation>다른 인코딩을 선택하세요</translation></message>
<message><source>choose another folder</source><translation>다른 폴더를 선택하세요</translation></message>
<message><source>choose another name</source><translation>다른 이름을 선택하세요</translation></message>
<message><source>choose another one from `ollama list`</source><translation>`ollama list`에서 다른 모델을 선택하세요</translation></message>
<message><source>choose another path</source><translation>다른 경로를 선택하세요</translation></message>
<message><source>choose another place</source><translation>다른 위치를 선택하세요</translation></message>
<message><source>choose day first or month first</source><translation>일이 먼저인지 월이 먼저인지 선택하세요</translation></message>
<message><source>choose day first or month first (--dates dmy or --dates mdy)</source><translation>일과 월 중 무엇이 먼저인지 선택하세요(--dates dmy 또는 --dates mdy)</translation></message>
<message><source>choose from 1 to 31, or "the last day"</source><translation>1~31 또는 "the last day"를 선택하세요</translation></message>
<message><source>choose from none, low, medium, high, urgent</source><translation>none, low, medium, high, urgent 중에서 선택하세요</translation></message>
<message><source>choose from {choices}</source><translation>{choices} 중에서 선택하세요</translation></message>
<message><source>choose from {known}</source><translation>{known} 중에서 선택하세요</translation></message>
<message><source>choose from {names}</source><translation>{names} 중에서 선택하세요</translation></message>
<message><source>choose memories to give up for this one, shorten it, or raise the cap</source><translation>대신 뺄 기억을 고르거나 내용을 줄이거나 한도를 높이세요</translation></message>
<message><source>choose one in the window</source><translation>창에서 선택하세요</translation></message>
<message><source>choose one in the window or with `hermes-desktop model`</source><translation>창에서 또는 `hermes-desktop model`로 선택하세요</translation></message>
<message><source>choose one of the cards in its table</source><translation>표에 있는 카드 중에서 고르세요</translation></message>
<message><source>choose one of those</source><translation>둘 중 하나를 선택하세요</translation></message>
<message><source>choose one of your own</source><translation>직접 만든 카드를 선택하세요</translation></message>
<message><source>choose one of {choices}, or the path of a GGUF file</source><translation>{choices} 중 하나나 GGUF 파일 경로를 선택하세요</translation></message>
<message><source>choose one that it has, then retry</source><translation>있는 모델을 선택한 뒤 다시 시도하세요</translation></message>
<message><source>choose one that you can read</source><translation>읽을 수 있는 파일을 선택하세요</translation></message>
<message><source>choose one under Settings › Model</source><translation>설정 › 모델에서 선택하세요</translation></message>
<message><source>choose one, or Hermes</source><translation>그중 하나나 Hermes를 선택하세요</translation></message>
<message><source>choose that folder (usually ~/.hermes), or a file</source><translation>그 폴더(보통 ~/.hermes)나 파일을 선택하세요</translation></message>
<message><source>choose that when you accept the plan's end</source><translation>계획의 마지막 카드를 수락할 때 고르세요</translation></message>
<message><source>choose the column that holds them</source><translation>제목이 들어 있는 열을 선택하세요</translation></message>
<message><source>choose the column that holds them (--column "HEADING=title")</source><translation>제목이 들어 있는 열을 선택하세요(--column "HEADING=title")</translation></message>
<message><source>choose the sandbox</source><translation>샌드박스를 선택하세요</translation></message>
<message><source>choose whether a card works in place</source><translation>폴더에서 직접 작업할지 선택</translation></message>
<message><source>clone it and give the folder</source><translation>직접 클론한 뒤 폴더를 지정하세요</translation></message>
<message><source>close it</source><translation>따옴표를 닫으세요</translation></message>
<message><source>close it, and write a quote in a cell as ""</source><translation>따옴표를 닫고, 셀 안의 따옴표는 ""로 쓰세요</translation></message>
<message><source>close it, then retry</source><translation>그 프로그램을 닫은 뒤 다시 시도하세요</translation></message>
<message><source>close other programs or choose a smaller model, or set model.context_length to 16384 to insist</source><translation>다른 프로그램을 닫거나 더 작은 모델을 선택하세요. 그래도 쓰려면 model.context_length를 16384로 설정하세요</translation></message>
<message><source>close other programs or choose a smaller model, then retry</source><translation>다른 프로그램을 닫거나 더 작은 모델을 선택한 뒤 다시 시도하세요</translation></message>
<message><source>close other programs, lower model.context_length or choose a smaller model, then retry</source><translation>다른 프로그램을 닫거나 model.context_length를 낮추거나 더 작은 모델을 선택한 뒤 다시 시도하세요</translation></message>
<message><source>close other programs, lower model.context_length, or choose a smaller model</source><translation>다른 프로그램을 닫거나, model.context_length를 낮추거나, 더 작은 모델을 선택하세요</translation></message>
<message><source>close what listens on it, or set mcp_servers.{name}.oauth.redirect_port</source><translation>그 포트를 쓰는 프로그램을 닫거나 mcp_servers.{name}.oauth.redirect_port를 설정하세요</translation></message>
<message><source>close whatever has it open</source><translation>그 파일을 연 프로그램을 닫으세요</translation></message>
<message><source>command</source><translation>명령</translation></message>
<message><source>commands run in the sandbox here, unless you choose otherwise</source><translation>여기서는 따로 정하지 않으면 명령이 샌드박스에서 실행됩니다</translation></message>
<message><source>comment</source><translation>댓글</translation></message>
<message><source>comment on a file that it changed</source><translation>카드가 변경한 파일에 댓글을 다세요</translation></message>
<message><source>comment on the card instead</source><translation>대신 카드에 댓글을 다세요</translation></message>
<message><source>comment on the diff of card {id}</source><translation>카드 {id}의 변경 사항에 댓글을 다세요</translation></message>
<message><source>comments as the agent gets them</source><translation>에이전트에게 전달되는 댓글</translation></message>
<message><source>commit or unstage that, then try again</source><translation>커밋하거나 스테이징을 해제한 뒤 다시 시도하세요</translation></message>
<message><source>commit that, then accept it again</source><translation>커밋한 뒤 다시 수락하세요</translation></message>
<message><source>commit's message</source><translation>커밋 메시지</translation></message>
<message><source>config.yaml names no model</source><translation>config.yaml에 모델이 없습니다</translation></message>
<message><source>config.yaml names no model server</source><translation>config.yaml에 모델 서버가 없습니다</translation></message>
<message><source>config.yaml names no server for it</source><translation>config.yaml에 그 서버가 없습니다</translation></message>
<message><source>config.yaml's toolsets names none that exists</source><translation>config.yaml의 toolsets에 존재하는 도구 모음이 없습니다</translation></message>
<message><source>content</source><translation>내용</translation></message>
<message><source>conversations</source><translation>대화</translation></message>
<message><source>copy an ordinary card</source><translation>일반 카드를 복제하세요</translation></message>
<message><source>copy it again and set it anew</source><translation>다시 복사해 설정하세요</translation></message>
<message><source>copy it again from @BotFather</source><translation>@BotFather에서 다시 복사하세요</translation></message>
<message><source>copy it again from the app's settings at Slack</source><translation>Slack의 앱 설정에서 다시 복사하세요</translation></message>
<message><source>copy it or export it again</source><translation>다시 복사하거나 내보내세요</translation></message>
<message><source>copy your text, and edit the skill again</source><translation>내용을 복사한 뒤 스킬을 다시 편집하세요</translation></message>
<message><source>copy your text, press Discard, and edit again</source><translation>내용을 복사하고 버리기를 누른 뒤 다시 편집하세요</translation></message>
<message><source>correct it</source><translation>고쳐 주세요</translation></message>
<message><source>correct it there</source><translation>파일에서 고치세요</translation></message>
<message><source>correct it, or export it again</source><translation>고치거나 다시 내보내세요</translation></message>
<message><source>correct it, or unset it</source><translation>고치거나 설정을 해제하세요</translation></message>
<message><source>correct model.base_url</source><translation>model.base_url을 고치세요</translation></message>
<message><source>correct model.base_url or model.api_mode</source><translation>model.base_url 또는 model.api_mode를 고치세요</translation></message>
<message><source>correct model.base_url, which usually ends in /v1</source><translation>model.base_url을 고치세요. 보통 /v1로 끝납니다</translation></message>
<message><source>correct or unset HF_ENDPOINT</source><translation>HF_ENDPOINT를 고치거나 해제하세요</translation></message>
<message><source>correct terminal.{setting}</source><translation>terminal.{setting} 설정을 고치세요</translation></message>
<message><source>correct the path, or choose another model</source><translation>경로를 고치거나 다른 모델을 선택하세요</translation></message>
<message><source>correct the weekday or the date</source><translation>요일이나 날짜를 고치세요</translation></message>
<message><source>could not be started ({why})</source><translation>시작되지 않았습니다({why})</translation></message>
<message><source>create it anew if it is needed</source><translation>필요하면 새로 만드세요</translation></message>
<message><source>create it or choose another</source><translation>새로 만들거나 다른 폴더를 선택하세요</translation></message>
<message><source>curly quotes stand where straight ones belong</source><translation>곧은 따옴표 자리에 둥근 따옴표가 있음</translation></message>
<message><source>delete a whole folder</source><translation>폴더 전체 삭제</translation></message>
<message><source>delete data</source><translation>데이터 삭제</translation></message>
<message><source>delete it and download it again, or choose another model</source><translation>삭제 후 다시 다운로드하거나 다른 모델을 선택하세요</translation></message>
<message><source>delete it in Daytona's dashboard, then retry</source><translation>Daytona 대시보드에서 삭제한 뒤 다시 시도하세요</translation></message>
<message><source>delete many files</source><translation>여러 파일 삭제</translation></message>
<message><source>delete that folder by hand</source><translation>그 폴더는 직접 삭제하세요</translation></message>
<message><source>delete the comment, or begin it with # instead</source><translation>주석을 지우거나 #으로 시작하게 바꾸세요</translation></message>
<message><source>deleted</source><translation>삭제됨</translation></message>
<message><source>did not answer in {seconds} seconds</source><translation>{seconds}초 안에 응답하지 않았습니다</translation></message>
<message><source>did you mean {meant}, with a space after the colon?</source><translation>{meant}을(를) 찾으셨나요? 콜론 뒤에는 공백이 필요합니다</translation></message>
<message><source>did you mean {meant}?</source><translation>{meant}을(를) 찾으셨나요?</translation></message>
<message><source>did you mean {meant}? Check its indentation</source><translation>{meant}을(를) 뜻했나요? 들여쓰기를 확인하세요</translation></message>
<message><source>did you mean {other}?</source><translation>{other}을(를) 찾으셨나요?</translation></message>
<message><source>discard work in git</source><translation>git의 작업 버리기</translation></message>
<message><source>download it again</source><translation>다시 다운로드하세요</translation></message>
<message><source>download it under Settings › Model</source><translation>설정 › 모델에서 다운로드하세요</translation></message>
<message><source>download it under Settings › Model, or with `hermes-desktop model builtin`</source><translation>설정 › 모델에서 다운로드하거나 `hermes-desktop model builtin`을 사용하세요</translation></message>
<message><source>drafts and the window's layout</source><translation>초안과 창 배치</translation></message>
<message><source>duplicate it, and try the duplicate</source><translation>복제한 뒤 복제본으로 시도하세요</translation></message>
<message><source>edit a recurring card</source><translation>반복 카드 편집</translation></message>
<message><source>edit it instead</source><translation>대신 편집하세요</translation></message>
<message><source>edit or revert instead</source><translation>편집하거나 이전 버전으로 되돌리세요</translation></message>
<message><source>edit that one, or choose another name</source><translation>그 스킬을 편집하거나 다른 이름을 선택하세요</translation></message>
<message><source>edit the card to change its own</source><translation>카드의 예산을 바꾸려면 카드를 편집하세요</translation></message>
<message><source>edit what it proposes, or comment on it</source><translation>제안 내용을 편집하거나 댓글을 남기세요</translation></message>
<message><source>end a process</source><translation>프로세스 종료</translation></message>
<message><source>end it, then try again</source><translation>종료한 뒤 다시 시도하세요</translation></message>
<message><source>end other processes</source><translation>다른 프로세스 종료</translation></message>
<message><source>end them by 23:59</source><translation>23:59까지 끝나게 하세요</translation></message>
<message><source>ended without printing its variables</source><translation>변수를 출력하지 않고 끝났습니다</translation></message>
<message><source>enter a valid key under Settings › Model</source><translation>설정 › 모델에서 올바른 키를 입력하세요</translation></message>
<message><source>enter a valid key under Settings › Model, or with `hermes-desktop model key`</source><translation>설정 › 모델에서 올바른 키를 입력하거나 `hermes-desktop model key`를 사용하세요</translation></message>
<message><source>enter it under Settings › Keys</source><translation>설정 › 키에서 입력하세요</translation></message>
<message><source>enter it under Settings › Keys, or put it in the home's .env</source><translation>설정 › 키에서 입력하거나 홈의 .env에 넣으세요</translation></message>
<message><source>enter it under Settings › Services</source><translation>설정 › 서비스에서 입력하세요</translation></message>
<message><source>erase data</source><translation>데이터 지우기</translation></message>
<message><source>every hour at :{minute}</source><translation>매시 {minute}분</translation></message>
<message><source>every hour, on the hour</source><translation>매시 정각</translation></message>
<message><source>every {period}</source><translation>{period}마다</translation></message>
<message><source>executable</source><translation>실행 가능</translation></message>
<message><source>export a smaller board</source><translation>더 작은 보드를 내보내세요</translation></message>
<message><source>export to another place, or move it away first</source><translation>다른 곳으로 내보내거나 먼저 옮기세요</translation></message>
<message><source>ffmpeg; install it with your system's package manager, or from ffmpeg.org</source><translation>ffmpeg(시스템의 패키지 관리자나 ffmpeg.org에서 설치하세요)</translation></message>
<message><source>fifth {day}</source><translation>다섯째 {day}</translation></message>
<message><source>finish or close that one first</source><translation>그것을 먼저 끝내거나 닫으세요</translation></message>
<message><source>finish that, then try again</source><translation>그 작업을 끝낸 뒤 다시 시도하세요</translation></message>
<message><source>first {day}</source><translation>첫째 {day}</translation></message>
<message><source>fix it in the board's settings, then retry</source><translation>보드 설정에서 고친 뒤 다시 시도하세요</translation></message>
<message><source>fix it, then retry</source><translation>고친 뒤 다시 시도하세요</translation></message>
<message><source>fix that, and they will follow</source><translation>원인을 해결하면 이어서 반영됩니다</translation></message>
<message><source>fix that, or accept it anyway</source><translation>문제를 고치거나 그래도 수락하세요</translation></message>
<message><source>fix that, or choose Accept anyway (`approve --force`)</source><translation>그것을 고치거나 ‘그래도 수락’(`approve --force`)을 고르세요</translation></message>
<message><source>fix that, or have the card work in place</source><translation>해결하거나 카드가 폴더에서 직접 작업하게 하세요</translation></message>
<message><source>fix that, then accept it again</source><translation>해결한 뒤 다시 수락하세요</translation></message>
<message><source>fix that, then retry</source><translation>해결한 뒤 다시 시도하세요</translation></message>
<message><source>fix that, then try again</source><translation>해결한 뒤 다시 시도하세요</translation></message>
<message><source>flatten it</source><translation>단계를 줄이세요</translation></message>
<message><source>for a time write "at {rest}"</source><translation>시각이라면 "at {rest}" 형식으로 입력하세요</translation></message>
<message><source>fourth {day}</source><translation>넷째 {day}</translation></message>
<message><source>free some space and retry, give the card a smaller folder, or have it work in place</source><translation>공간을 비우고 다시 시도하거나, 더 작은 폴더를 지정하거나, 폴더에서 직접 작업하게 하세요</translation></message>
<message><source>free some space, and work goes on where it was</source><translation>공간을 확보하면 멈춘 곳에서 작업이 이어집니다</translation></message>
<message><source>free some space, then retry</source><translation>공간을 확보한 뒤 다시 시도하세요</translation></message>
<message><source>get the skill from another source</source><translation>다른 출처에서 스킬을 받으세요</translation></message>
<message><source>git failed</source><translation>git 실패</translation></message>
<message><source>git is not installed</source><translation>git이 설치되어 있지 않습니다</translation></message>
<message><source>give JSON such as {example}</source><translation>{example} 같은 JSON을 입력하세요</translation></message>
<message><source>give a card more access</source><translation>카드에 접근 권한 주기</translation></message>
<message><source>give a line from 1 to {count}</source><translation>1부터 {count} 사이의 줄을 지정하세요</translation></message>
<message><source>give a name such as run-db-migrations</source><translation>run-db-migrations 같은 이름을 지정하세요</translation></message>
<message><source>give a name such as utf-8, cp1251 or gbk</source><translation>utf-8, cp1251, gbk 같은 이름을 지정하세요</translation></message>
<message><source>give a skill, or a folder of skills</source><translation>스킬이나 스킬이 든 폴더를 지정하세요</translation></message>
<message><source>give a zip, a folder, a SKILL.md or a git URL</source><translation>zip, 폴더, SKILL.md 또는 git URL을 지정하세요</translation></message>
<message><source>give an http://, https:// or socks5:// address</source><translation>http://, https:// 또는 socks5:// 주소를 지정하세요</translation></message>
<message><source>give it a key under agents.{name}.env, then retry</source><translation>agents.{name}.env에 키를 지정한 뒤 다시 시도하세요</translation></message>
<message><source>give it a key under env</source><translation>env에 키를 넣으세요</translation></message>
<message><source>give it another</source><translation>다른 폴더를 지정하세요</translation></message>
<message><source>give more than that</source><translation>그보다 큰 값을 입력하세요</translation></message>
<message><source>give one</source><translation>값을 입력하세요</translation></message>
<message><source>give one of them</source><translation>하나만 입력하세요</translation></message>
<message><source>give one such as .env</source><translation>.env처럼 지정하세요</translation></message>
<message><source>give one such as localhost:5432</source><translation>localhost:5432처럼 입력하세요</translation></message>
<message><source>give one such as ntfys://HOST/TOPIC, mailtos://USER:PASSWORD@HOST or jsons://HOST/PATH</source><translation>ntfys://HOST/TOPIC, mailtos://USER:PASSWORD@HOST, jsons://HOST/PATH 같은 주소를 지정하세요</translation></message>
<message><source>give one such as references/notes.md</source><translation>references/notes.md처럼 지정하세요</translation></message>
<message><source>give one, or leave it out</source><translation>입력하거나 생략하세요</translation></message>
<message><source>give one, or leave the branch out</source><translation>폴더를 지정하거나 브랜치를 빼세요</translation></message>
<message><source>give one, such as “weekdays at 9am”</source><translation>“weekdays at 9am”처럼 지정하세요</translation></message>
<message><source>give only the skills' own folder</source><translation>스킬 폴더만 지정하세요</translation></message>
<message><source>give the card a profile with the local backend</source><translation>카드에 로컬 백엔드를 쓰는 프로필을 지정하세요</translation></message>
<message><source>give the card a smaller folder, have it work in place, or copy it anyway</source><translation>더 작은 폴더를 지정하거나, 폴더에서 직접 작업하게 하거나, 그래도 복사하세요</translation></message>
<message><source>give the card a smaller one</source><translation>더 작은 폴더를 지정하세요</translation></message>
<message><source>give the card another base branch</source><translation>카드에 다른 기준 브랜치를 지정하세요</translation></message>
<message><source>give the days once and the times once, such as "mon and thu at 9am and 5pm"</source><translation>"mon and thu at 9am and 5pm"처럼 요일과 시각을 한 번씩만 적으세요</translation></message>
<message><source>give the home a shorter path</source><translation>홈 경로를 더 짧게 지정하세요</translation></message>
<message><source>give the skill's own</source><translation>해당 스킬의 폴더를 지정하세요</translation></message>
<message><source>give the text to replace, or use write_file</source><translation>바꿀 텍스트를 지정하거나 write_file을 사용하세요</translation></message>
<message><source>give the whole text</source><translation>give the whole text</translation></message>
<message><source>give what it leads to instead</source><translation>링크가 가리키는 대상을 대신 지정하세요</translation></message>
<message><source>go back to that version of the skill</source><translation>스킬의 해당 버전으로 돌아가세요</translation></message>
<message><source>go online or correct HF_ENDPOINT, then retry</source><translation>인터넷에 연결하거나 HF_ENDPOINT를 고친 뒤 다시 시도하세요</translation></message>
<message><source>go online, then retry</source><translation>인터넷에 연결한 뒤 다시 시도하세요</translation></message>
<message><source>have it serve the gateway too</source><translation>게이트웨이도 그 서버가 제공하게 하세요</translation></message>
<message><source>have it work on a copy</source><translation>사본에서 작업하게 하세요</translation></message>
<message><source>headers that are each named once</source><translation>이름이 겹치지 않는 헤더</translation></message>
<message><source>headers whose names have only letters, digits and hyphens, such as X-Title</source><translation>X-Title처럼 이름이 영문자, 숫자, 하이픈으로만 된 헤더</translation></message>
<message><source>headers with one line of ASCII text each, which {name} does not have</source><translation>값이 ASCII 텍스트 한 줄인 헤더({name}은(는) 그렇지 않음)</translation></message>
<message><source>here it must be {expected}</source><translation>여기서는 {expected}이어야 함</translation></message>
<message><source>hour</source><translation>1시간</translation></message>
<message><source>if it worked in place, undo its edits</source><translation>폴더에서 직접 작업했다면 편집을 실행 취소하세요</translation></message>
<message><source>if this network has a login page, log in first</source><translation>네트워크에 로그인 페이지가 있다면 먼저 로그인하세요</translation></message>
<message><source>if you expected that, run `{command}`, which says how to replace the old key</source><translation>예상한 일이라면 `{command}` 명령을 실행해 이전 키를 교체하는 방법을 확인하세요</translation></message>
<message><source>import Hermes Agent's whole folder, or restore a backup of this app</source><translation>Hermes Agent의 폴더 전체를 가져오거나 이 앱의 백업으로 복원하세요</translation></message>
<message><source>import a copy of it that has fewer</source><translation>수를 줄인 사본을 가져오세요</translation></message>
<message><source>import again</source><translation>다시 가져오세요</translation></message>
<message><source>import it in parts</source><translation>나누어 가져오세요</translation></message>
<message><source>import it without naming one</source><translation>보드를 지정하지 말고 가져오세요</translation></message>
<message><source>import it without that choice</source><translation>그 선택을 빼고 가져오세요</translation></message>
<message><source>in a synced folder</source><translation>동기화되는 폴더</translation></message>
<message><source>in its search index</source><translation>검색 색인</translation></message>
<message><source>install a current bubblewrap and let it make user namespaces</source><translation>최신 bubblewrap을 설치하고 사용자 네임스페이스 생성을 허용하세요</translation></message>
<message><source>install it (`sudo apt install libgomp1` or `sudo dnf install libgomp`), then retry</source><translation>설치한 뒤(`sudo apt install libgomp1` 또는 `sudo dnf install libgomp`) 다시 시도하세요</translation></message>
<message><source>install it and log in, or accept the card in another way</source><translation>설치하고 로그인하거나 다른 방식으로 수락하세요</translation></message>
<message><source>install it with `{command}`, then retry</source><translation>`{command}`(으)로 설치한 뒤 다시 시도하세요</translation></message>
<message><source>install it, or choose another backend</source><translation>설치하거나 다른 백엔드를 선택하세요</translation></message>
<message><source>install it, or download the skill as a zip</source><translation>설치하거나 스킬을 zip으로 다운로드하세요</translation></message>
<message><source>install it, then retry</source><translation>설치한 뒤 다시 시도하세요</translation></message>
<message><source>install it, then try again</source><translation>설치한 뒤 다시 시도하세요</translation></message>
<message><source>install its package</source><translation>해당 패키지를 설치하세요</translation></message>
<message><source>install one, or choose another backend</source><translation>하나를 설치하거나 다른 백엔드를 선택하세요</translation></message>
<message><source>install that and retry, or have the card work in place</source><translation>설치한 뒤 다시 시도하거나 폴더에서 직접 작업하게 하세요</translation></message>
<message><source>it answered {status}; check its address</source><translation>응답 코드가 {status}입니다. 주소를 확인하세요</translation></message>
<message><source>it cannot be copied to {folder} ({why})</source><translation>{folder}에 복사할 수 없습니다({why})</translation></message>
<message><source>it does not hold `name: value` lines</source><translation>`name: value` 줄이 없음</translation></message>
<message><source>it ended at once; see {log}</source><translation>바로 종료되었습니다. {log}을(를) 보세요</translation></message>
<message><source>it ends too early</source><translation>중간에 끝남</translation></message>
<message><source>it gave no answer in {seconds} s</source><translation>{seconds}초 안에 응답하지 않았습니다</translation></message>
<message><source>it gave no reason</source><translation>이유가 제공되지 않음</translation></message>
<message><source>it gets one when it runs</source><translation>실행되면 사본이 생깁니다</translation></message>
<message><source>it goes with card {root}</source><translation>{root}번 카드와 함께 제거됩니다</translation></message>
<message><source>it has neither a command nor an address</source><translation>명령도 주소도 없음</translation></message>
<message><source>it has no board</source><translation>보드가 없음</translation></message>
<message><source>it has no format_version at its start</source><translation>앞부분에 format_version이 없음</translation></message>
<message><source>it has no such folder</source><translation>해당 폴더가 없음</translation></message>
<message><source>it has no tables</source><translation>테이블이 없음</translation></message>
<message><source>it has {names}</source><translation>있는 파일: {names}</translation></message>
<message><source>it holds a key</source><translation>키가 들어 있음</translation></message>
<message><source>it holds no list of jobs</source><translation>작업 목록이 없음</translation></message>
<message><source>it is damaged ({error})</source><translation>손상됨({error})</translation></message>
<message><source>it is empty or gone</source><translation>비어 있거나 없음</translation></message>
<message><source>it is not a database of Hermes Agent</source><translation>Hermes Agent의 데이터베이스가 아님</translation></message>
<message><source>it is not a file</source><translation>파일이 아님</translation></message>
<message><source>it is not a state file of Hermes Desktop</source><translation>Hermes Desktop의 상태 파일이 아님</translation></message>
<message><source>it is not a time, an interval or a cron expression</source><translation>시각, 간격, cron 식이 아님</translation></message>
<message><source>it is not in {folder}/attachments</source><translation>{folder}/attachments에 없음</translation></message>
<message><source>it is not text</source><translation>텍스트가 아님</translation></message>
<message><source>it is over the limit of 100 MB</source><translation>100 MB 한도를 넘음</translation></message>
<message><source>it is over the limit of {lines:,} lines</source><translation>{lines:,}줄 한도를 넘음</translation></message>
<message><source>it kept changing while it was read</source><translation>읽는 동안 계속 바뀌었습니다</translation></message>
<message><source>it lacks a server or a model</source><translation>서버나 모델이 없음</translation></message>
<message><source>it names a server but no model</source><translation>서버만 있고 모델이 없음</translation></message>
<message><source>it needs {missing}</source><translation>필요한 것: {missing}</translation></message>
<message><source>it refused the key; check its headers</source><translation>키가 거부되었습니다. 헤더를 확인하세요</translation></message>
<message><source>it was ended, perhaps for lack of memory</source><translation>종료됨, 메모리 부족일 수 있음</translation></message>
<message><source>it was stopped</source><translation>중지되었습니다</translation></message>
<message><source>it would turn approval off, which only you can do here</source><translation>승인을 끄는 설정이며, 여기서는 직접 꺼야 함</translation></message>
<message><source>its answer was garbled</source><translation>응답이 손상됨</translation></message>
<message><source>its arguments could not be read</source><translation>인수를 읽을 수 없습니다</translation></message>
<message><source>its arguments without the JSON comment among them</source><translation>JSON 주석을 뺀 인수</translation></message>
<message><source>its base_url must be {expected}</source><translation>base_url은 {expected}이어야 함</translation></message>
<message><source>its header is wrong</source><translation>헤더가 올바르지 않음</translation></message>
<message><source>its latest changes are gone</source><translation>최근 변경이 사라짐</translation></message>
<message><source>its latest is {version}</source><translation>최신 버전은 {version}입니다</translation></message>
<message><source>its model is not imported</source><translation>그 모델은 가져오지 않음</translation></message>
<message><source>its name has no Latin letter or digit</source><translation>이름에 로마자나 숫자가 없음</translation></message>
<message><source>its pages do not fit together</source><translation>페이지들이 서로 맞지 않음</translation></message>
<message><source>its server speaks {mode}, which this app does not</source><translation>그 서버는 이 앱이 지원하지 않는 {mode}을(를) 사용함</translation></message>
<message><source>its time cannot be read</source><translation>시각을 읽을 수 없음</translation></message>
<message><source>its variables under env, as envFile is not read</source><translation>env 아래에 적은 변수(envFile은 읽지 않습니다)</translation></message>
<message><source>its {leaf} must be {expected}</source><translation>{leaf}은(는) {expected}이어야 함</translation></message>
<message><source>itself</source><translation>자기 자신</translation></message>
<message><source>just approve it</source><translation>이번만 승인하세요</translation></message>
<message><source>keep fewer in it</source><translation>파일 수를 줄이세요</translation></message>
<message><source>keep fewer memories in the source</source><translation>원본의 기억을 줄이세요</translation></message>
<message><source>keep it elsewhere</source><translation>다른 곳에 두세요</translation></message>
<message><source>keep large files elsewhere</source><translation>큰 파일은 다른 곳에 두세요</translation></message>
<message><source>keep one of the two</source><translation>하나만 남기세요</translation></message>
<message><source>keep one of them</source><translation>하나만 남기세요</translation></message>
<message><source>keep one side, and take the markers out</source><translation>한쪽만 남기고 표시를 지우세요</translation></message>
<message><source>keep one, or write "daily at 9am and 5pm" to repeat</source><translation>하나만 남기거나, 반복하려면 "daily at 9am and 5pm"처럼 입력하세요</translation></message>
<message><source>keep one, or write "every {days}" to repeat</source><translation>하나만 남기거나, 반복하려면 "every {days}" 형식으로 입력하세요</translation></message>
<message><source>keep those, or overwrite them</source><translation>유지하거나 덮어쓰세요</translation></message>
<message><source>label</source><translation>라벨</translation></message>
<message><source>labels</source><translation>라벨</translation></message>
<message><source>last day</source><translation>마지막 날</translation></message>
<message><source>last weekday</source><translation>마지막 평일</translation></message>
<message><source>last {day}</source><translation>마지막 {day}</translation></message>
<message><source>leave --line out</source><translation>--line을 빼세요</translation></message>
<message><source>leave it out and set the schedule's zone instead</source><translation>빼고 일정의 시간대를 설정하세요</translation></message>
<message><source>leave it there, then try again</source><translation>그곳에서 다른 브랜치로 전환한 뒤 다시 시도하세요</translation></message>
<message><source>leave out any seconds, year or command and {write}</source><translation>초, 연도, 명령은 빼고 {write}</translation></message>
<message><source>leave out one of the two</source><translation>둘 중 하나를 빼세요</translation></message>
<message><source>leave that to it</source><translation>에이전트에게 맡기세요</translation></message>
<message><source>let a plan accept its steps</source><translation>계획의 단계 자동 수락</translation></message>
<message><source>let a stopped card go on</source><translation>중지된 카드 계속 진행</translation></message>
<message><source>let it finish, or stop it first</source><translation>끝날 때까지 기다리거나 먼저 중지하세요</translation></message>
<message><source>let it go on without undo, or give it another folder</source><translation>되돌리기 없이 계속하게 하거나 다른 폴더를 지정하세요</translation></message>
<message><source>let it go on, or stop it</source><translation>계속 진행하거나 중지하세요</translation></message>
<message><source>let it work on a copy, or reject the other attempts first</source><translation>사본에서 작업하게 하거나 다른 시도를 먼저 거절하세요</translation></message>
<message><source>let this app connect to 127.0.0.1, or see {log}</source><translation>앱이 127.0.0.1에 연결할 수 있게 하거나 {log}을(를) 확인하세요</translation></message>
<message><source>line {line:,}, column {column:,}</source><translation>{line:,}번째 줄, {column:,}번째 열</translation></message>
<message><source>line {number}</source><translation>{number}번째 줄</translation></message>
<message><source>link ordinary cards</source><translation>일반 카드를 연결하세요</translation></message>
<message><source>link the card that it works for</source><translation>상위 카드를 연결하세요</translation></message>
<message><source>link to {target}</source><translation>{target} 링크</translation></message>
<message><source>links between alternatives</source><translation>대안 간의 연결</translation></message>
<message><source>llama.cpp cannot be loaded ({why})</source><translation>llama.cpp를 불러올 수 없습니다({why})</translation></message>
<message><source>load the model in LM Studio with a Context Length of 32768</source><translation>LM Studio에서 Context Length를 32768로 하여 모델을 불러오세요</translation></message>
<message><source>look at it again</source><translation>다시 확인하세요</translation></message>
<message><source>look at the list of skills</source><translation>스킬 목록을 확인하세요</translation></message>
<message><source>made</source><translation>생성됨</translation></message>
<message><source>made of plain words and numbers</source><translation>일반 단어와 숫자</translation></message>
<message><source>make it shorter</source><translation>줄이세요</translation></message>
<message><source>make room or allow writing there</source><translation>공간을 확보하거나 쓰기를 허용하세요</translation></message>
<message><source>make room, then try again</source><translation>공간을 확보한 뒤 다시 시도하세요</translation></message>
<message><source>merge it, or leave its changes uncommitted</source><translation>병합하거나 변경을 커밋하지 않은 채로 두세요</translation></message>
<message><source>merge those, then retry</source><translation>병합한 뒤 다시 시도하세요</translation></message>
<message><source>messages still to be sent</source><translation>아직 보내지 않은 메시지</translation></message>
<message><source>minute</source><translation>1분</translation></message>
<message><source>mode</source><translation>모드</translation></message>
<message><source>mode {old} to {new}</source><translation>모드 {old} → {new}</translation></message>
<message><source>model</source><translation>모델</translation></message>
<message><source>model's name</source><translation>모델 이름</translation></message>
<message><source>move a card to another board</source><translation>카드를 다른 보드로 이동</translation></message>
<message><source>move card {id} there first</source><translation>먼저 {id}번 카드를 백로그로 옮기세요</translation></message>
<message><source>move it back there first</source><translation>먼저 검토로 옮기세요</translation></message>
<message><source>move it once that is over</source><translation>끝난 뒤에 옮기세요</translation></message>
<message><source>move it to Backlog first</source><translation>먼저 백로그로 옮기세요</translation></message>
<message><source>move it to Backlog to accept it in another way</source><translation>다른 방식으로 수락하려면 백로그로 옮기세요</translation></message>
<message><source>move it to Ready instead</source><translation>대신 준비로 옮기세요</translation></message>
<message><source>move it to a local folder, and set HERMES_DESKTOP_HOME to that</source><translation>로컬 폴더로 옮기고 HERMES_DESKTOP_HOME을 그 위치로 설정하세요</translation></message>
<message><source>move it to done to close it anyway</source><translation>그래도 닫으려면 완료로 옮기세요</translation></message>
<message><source>move it to ready</source><translation>카드를 준비로 옮기세요</translation></message>
<message><source>move some out, then retry</source><translation>일부를 옮긴 뒤 다시 시도하세요</translation></message>
<message><source>move that away, then try again</source><translation>다른 곳으로 옮긴 뒤 다시 시도하세요</translation></message>
<message><source>move that home with a backup instead</source><translation>그 홈은 백업으로 옮기세요</translation></message>
<message><source>move that to Backlog first</source><translation>먼저 그 카드를 백로그로 옮기세요</translation></message>
<message><source>move the card to Ready, or to Done if you did it yourself</source><translation>준비로 옮기거나, 직접 끝냈다면 완료로 옮기세요</translation></message>
<message><source>name a city, such as Europe/Berlin or New York</source><translation>Asia/Seoul이나 New York처럼 도시를 지정하세요</translation></message>
<message><source>name a file in it</source><translation>그 안의 파일 이름을 지정하세요</translation></message>
<message><source>name a model of this one</source><translation>이 서버의 모델을 지정하세요</translation></message>
<message><source>name a new one</source><translation>새 폴더를 지정하세요</translation></message>
<message><source>name a path as its diff does</source><translation>diff에 나온 대로 경로를 적으세요</translation></message>
<message><source>name its path on the card instead</source><translation>대신 카드에 경로를 적으세요</translation></message>
<message><source>name one that the server has</source><translation>서버에 있는 모델을 지정하세요</translation></message>
<message><source>name one, or both</source><translation>둘 중 하나 또는 둘 다 지정하세요</translation></message>
<message><source>name the rest in your report</source><translation>name the rest in your report</translation></message>
<message><source>name the skill with up to 64 letters, digits or hyphens</source><translation>64자 이하의 문자, 숫자, 하이픈으로 이름을 지으세요</translation></message>
<message><source>name the times, such as "daily at 9am and 5pm"</source><translation>"daily at 9am and 5pm"처럼 시각을 적으세요</translation></message>
<message><source>name them, or write "every 2 weeks on ..."</source><translation>요일을 적거나 "every 2 weeks on ..."으로 입력하세요</translation></message>
<message><source>name what it lacks in your report</source><translation>name what it lacks in your report</translation></message>
<message><source>names of scopes, with spaces between them</source><translation>공백으로 구분한 권한 범위 이름</translation></message>
<message><source>names with their values, as NAME=value</source><translation>NAME=value 형식의 이름과 값</translation></message>
<message><source>narrow it down</source><translation>범위를 좁히세요</translation></message>
<message><source>next {day}</source><translation>다음 {day}</translation></message>
<message><source>no answer</source><translation>응답 없음</translation></message>
<message><source>no answer in {seconds} seconds</source><translation>{seconds}초 동안 응답 없음</translation></message>
<message><source>no code</source><translation>코드 없음</translation></message>
<message><source>no reason given</source><translation>이유 없음</translation></message>
<message><source>old_string and new_string are the same, so nothing would change</source><translation>old_string과 new_string이 같아 바뀌는 것이 없습니다</translation></message>
<message><source>old_string is empty</source><translation>old_string이 비어 있습니다</translation></message>
<message><source>old_string is not in the file</source><translation>파일에 old_string이 없습니다</translation></message>
<message><source>old_string is there {n} times, at the lines {lines}</source><translation>old_string이 {n}번 있습니다({lines}행)</translation></message>
<message><source>on a network drive</source><translation>네트워크 드라이브</translation></message>
<message><source>one of {choices}</source><translation>{choices} 중 하나</translation></message>
<message><source>one value is over the limit of 300 MB</source><translation>값 하나가 300 MB 한도를 넘음</translation></message>
<message><source>one word that the service takes, such as low, medium or high</source><translation>low, medium, high처럼 서비스가 받는 한 단어</translation></message>
<message><source>only the main model can be on a server of your own that speaks {mode}</source><translation>{mode}을(를) 쓰는 자체 서버는 기본 모델만 사용할 수 있음</translation></message>
<message><source>open this one in the app</source><translation>이 파일은 앱에서 여세요</translation></message>
<message><source>paired people</source><translation>연결된 사람</translation></message>
<message><source>paste the whole key</source><translation>키 전체를 붙여 넣으세요</translation></message>
<message><source>patch it, or choose another name</source><translation>patch it, or choose another name</translation></message>
<message><source>point SSL_CERT_FILE at your network's</source><translation>SSL_CERT_FILE을 네트워크의 인증서로 지정하세요</translation></message>
<message><source>prerequisites</source><translation>선행 카드</translation></message>
<message><source>press Continue with ChatGPT</source><translation>ChatGPT로 계속하기를 누르세요</translation></message>
<message><source>proposals</source><translation>제안</translation></message>
<message><source>propose a new one instead</source><translation>대신 새 일정을 제안하세요</translation></message>
<message><source>propose it with skill_manage or memory</source><translation>skill_manage나 memory로 제안하세요</translation></message>
<message><source>propose it with the cronjob tool</source><translation>propose it with the cronjob tool</translation></message>
<message><source>propose nothing more</source><translation>propose nothing more</translation></message>
<message><source>propose the change with skill_manage</source><translation>skill_manage로 변경을 제안하세요</translation></message>
<message><source>publish a package</source><translation>패키지 게시</translation></message>
<message><source>push it yourself, if that is meant</source><translation>의도한 것이라면 직접 푸시하세요</translation></message>
<message><source>push to a remote repository</source><translation>원격 저장소에 푸시</translation></message>
<message><source>put a copy there, or install it as a skill of your own</source><translation>그 자리에 사본을 두거나 내 스킬로 설치하세요</translation></message>
<message><source>put a real copy in its place</source><translation>그 자리에 실제 사본을 두세요</translation></message>
<message><source>put double quotes around a cell that holds the separator, or add the missing heading</source><translation>구분자가 든 셀은 큰따옴표로 감싸거나 빠진 머리글을 추가하세요</translation></message>
<message><source>put it in quotes</source><translation>따옴표로 감싸세요</translation></message>
<message><source>put one there, or link the whole folder</source><translation>파일을 넣거나 폴더 전체를 링크하세요</translation></message>
<message><source>put the file itself there</source><translation>실제 파일을 넣으세요</translation></message>
<message><source>put the text in a file and name the file instead</source><translation>내용을 파일에 넣고 그 파일을 지정하세요</translation></message>
<message><source>quit it, then try again</source><translation>그 프로그램을 끝낸 뒤 다시 시도하세요</translation></message>
<message><source>quote a part of exactly one</source><translation>하나에만 있는 부분을 인용하세요</translation></message>
<message><source>quote one exactly</source><translation>정확히 입력하세요</translation></message>
<message><source>raise it to continue</source><translation>계속하려면 예산을 늘리세요</translation></message>
<message><source>raise it, or retry tomorrow</source><translation>예산을 늘리거나 내일 다시 시도하세요</translation></message>
<message><source>raise model.context_length</source><translation>model.context_length를 늘리세요</translation></message>
<message><source>raise model.context_length, or choose another model</source><translation>model.context_length를 늘리거나 다른 모델을 선택하세요</translation></message>
<message><source>raise model.context_length, or unset it</source><translation>model.context_length를 늘리거나 설정을 해제하세요</translation></message>
<message><source>reach another machine</source><translation>다른 컴퓨터에 접속</translation></message>
<message><source>read a part of it with a command</source><translation>명령으로 일부만 읽으세요</translation></message>
<message><source>read it again</source><translation>다시 읽으세요</translation></message>
<message><source>reasoning effort</source><translation>추론 강도</translation></message>
<message><source>records of changed files</source><translation>변경된 파일 기록</translation></message>
<message><source>records of runs</source><translation>실행 기록</translation></message>
<message><source>reflections and approvals that were under way</source><translation>진행 중이던 회고와 승인</translation></message>
<message><source>register a client there with the redirect URI {uri} and enter its ID, or give the server a key in its headers</source><translation>리디렉션 URI를 {uri} 주소로 하여 클라이언트를 등록하고 그 ID를 입력하거나, 서버의 헤더에 키를 넣으세요</translation></message>
<message><source>reinstall the app, or use a model server instead</source><translation>앱을 다시 설치하거나 모델 서버를 사용하세요</translation></message>
<message><source>reject it in the app, which can undo that</source><translation>되돌릴 수 있도록 앱에서 거절하세요</translation></message>
<message><source>reject it, and edit the skill itself</source><translation>거절하고 스킬을 직접 편집하세요</translation></message>
<message><source>reject it, and start a duplicate</source><translation>거절한 뒤 복제본을 시작하세요</translation></message>
<message><source>remove an attachment</source><translation>첨부 파일 제거</translation></message>
<message><source>remove containers or their data</source><translation>컨테이너 또는 그 데이터 제거</translation></message>
<message><source>remove some there</source><translation>그곳에서 일부를 제거하세요</translation></message>
<message><source>remove those first</source><translation>먼저 그 기억을 제거하세요</translation></message>
<message><source>remove those that you do not need</source><translation>필요 없는 열을 지우세요</translation></message>
<message><source>rename it</source><translation>이름을 바꾸세요</translation></message>
<message><source>rename it instead</source><translation>대신 이름을 바꾸세요</translation></message>
<message><source>rename one</source><translation>하나의 이름을 바꾸세요</translation></message>
<message><source>rename one of them</source><translation>하나의 이름을 바꾸세요</translation></message>
<message><source>rename that branch, then accept it again</source><translation>그 브랜치의 이름을 바꾼 뒤 다시 수락하세요</translation></message>
<message><source>renamed from {path}</source><translation>{path}에서 이름 바뀜</translation></message>
<message><source>reply to that</source><translation>그 메시지에 답하세요</translation></message>
<message><source>reset it in the Developer Portal and store the new one</source><translation>Developer Portal에서 토큰을 재설정하고 새 토큰을 저장하세요</translation></message>
<message><source>resolve it, or send the card back</source><translation>해결하거나 카드를 돌려보내세요</translation></message>
<message><source>resolve that, then try again</source><translation>해결한 뒤 다시 시도하세요</translation></message>
<message><source>restore it first</source><translation>먼저 복원하세요</translation></message>
<message><source>restore it or give the card another, then retry</source><translation>복원하거나 다른 폴더를 지정한 뒤 다시 시도하세요</translation></message>
<message><source>restore it or unpin it, then retry</source><translation>복원하거나 고정을 해제한 뒤 다시 시도하세요</translation></message>
<message><source>restore it, or install one</source><translation>복원하거나 설치하세요</translation></message>
<message><source>restore it, then retry</source><translation>복원한 뒤 다시 시도하세요</translation></message>
<message><source>restore it, then try again</source><translation>복원한 뒤 다시 시도하세요</translation></message>
<message><source>resume the board</source><translation>보드 재개</translation></message>
<message><source>retry a card that waits</source><translation>대기 중인 카드 다시 시도</translation></message>
<message><source>retry in a moment</source><translation>잠시 후 다시 시도하세요</translation></message>
<message><source>retry it to use the sandbox</source><translation>샌드박스를 쓰려면 다시 시도하세요</translation></message>
<message><source>retry later</source><translation>나중에 다시 시도하세요</translation></message>
<message><source>retry the card</source><translation>카드를 다시 시도하세요</translation></message>
<message><source>retry the card to start from yours</source><translation>다시 시도하면 내 파일에서 시작합니다</translation></message>
<message><source>retry to give it as long again</source><translation>다시 시도하면 같은 시간이 더 주어집니다</translation></message>
<message><source>retry to go on</source><translation>계속하려면 다시 시도하세요</translation></message>
<message><source>retry when the other card and its commands have ended</source><translation>다른 카드와 그 명령이 끝나면 다시 시도하세요</translation></message>
<message><source>retry, or choose a model that is better with tools</source><translation>다시 시도하거나 도구를 더 잘 쓰는 모델을 선택하세요</translation></message>
<message><source>retry, or choose another backend</source><translation>다시 시도하거나 다른 백엔드를 선택하세요</translation></message>
<message><source>retry, or choose another model</source><translation>다시 시도하거나 다른 모델을 선택하세요</translation></message>
<message><source>revert a card</source><translation>카드 되돌리기</translation></message>
<message><source>revert that card</source><translation>그 카드를 되돌리세요</translation></message>
<message><source>revert that first</source><translation>먼저 되돌리세요</translation></message>
<message><source>revert the later work first, or take this back by hand</source><translation>이후 작업을 먼저 되돌리거나 직접 되돌리세요</translation></message>
<message><source>revert them instead</source><translation>대신 되돌리기를 쓰세요</translation></message>
<message><source>review a diff</source><translation>변경 사항 검토</translation></message>
<message><source>reword it, or choose another model</source><translation>표현을 바꾸거나 다른 모델을 선택하세요</translation></message>
<message><source>reword the card, or choose a larger model</source><translation>카드를 고쳐 쓰거나 더 큰 모델을 선택하세요</translation></message>
<message><source>reword the card, or choose another</source><translation>카드를 고쳐 쓰거나 다른 에이전트를 선택하세요</translation></message>
<message><source>row {n:,} of {table} has other columns than that table</source><translation>{table}의 {n:,}번째 행의 열이 그 테이블과 다름</translation></message>
<message><source>row {n:,} of {table} holds a list or an object</source><translation>{table}의 {n:,}번째 행에 목록이나 객체가 있음</translation></message>
<message><source>run `ollama pull {model}`, then retry</source><translation>`ollama pull {model}`을 실행한 뒤 다시 시도하세요</translation></message>
<message><source>run `ollama signin`</source><translation>`ollama signin`을 실행하세요</translation></message>
<message><source>run `pip install '.[{name}]'` in the app's folder, with its Python</source><translation>앱의 폴더에서 앱의 Python으로 `pip install '.[{name}]'`을 실행하세요</translation></message>
<message><source>run `{command}` in a terminal, or {remedy}</source><translation>터미널에서 `{command}`을(를) 실행하거나, {remedy}</translation></message>
<message><source>run `{command}` once, check the fingerprint and accept it</source><translation>`{command}` 명령을 한 번 실행해 지문을 확인하고 수락하세요</translation></message>
<message><source>run a check</source><translation>검사 실행</translation></message>
<message><source>run a command that cannot be followed</source><translation>내용을 파악할 수 없는 명령 실행</translation></message>
<message><source>run a script from the web</source><translation>웹에서 받은 스크립트 실행</translation></message>
<message><source>run as another user</source><translation>다른 사용자로 실행</translation></message>
<message><source>run commands that it does not show</source><translation>표시되지 않는 명령 실행</translation></message>
<message><source>run it again</source><translation>다시 실행하세요</translation></message>
<message><source>run it first</source><translation>먼저 실행하세요</translation></message>
<message><source>run it now, pause it, or archive it</source><translation>지금 실행하거나 일시 중지하거나 보관하세요</translation></message>
<message><source>run the card's task again, as a new card</source><translation>카드의 작업을 새 카드로 다시 실행하세요</translation></message>
<message><source>run the card's task again, as a new card in a smaller folder</source><translation>더 작은 폴더에서 카드의 작업을 새 카드로 다시 실행하세요</translation></message>
<message><source>run the card's task again, as a new card on this machine</source><translation>이 컴퓨터에서 카드의 작업을 새 카드로 다시 실행하세요</translation></message>
<message><source>running at {url}</source><translation>{url}에서 실행 중</translation></message>
<message><source>sandbox-exec is not on this Mac</source><translation>이 Mac에 sandbox-exec가 없음</translation></message>
<message><source>save it as UTF-8 text</source><translation>UTF-8 텍스트로 저장하세요</translation></message>
<message><source>save it as a file first</source><translation>먼저 파일로 저장하세요</translation></message>
<message><source>save the file as UTF-8 first</source><translation>먼저 파일을 UTF-8로 저장하세요</translation></message>
<message><source>say something first</source><translation>먼저 메시지를 보내세요</translation></message>
<message><source>schedule a duplicate</source><translation>복제본에 일정을 지정하세요</translation></message>
<message><source>schedules</source><translation>일정</translation></message>
<message><source>second</source><translation>1초</translation></message>
<message><source>second {day}</source><translation>둘째 {day}</translation></message>
<message><source>see Settings › MCP servers</source><translation>설정 › MCP 서버를 확인하세요</translation></message>
<message><source>see Settings › MCP servers, or `hermes-desktop mcp list`</source><translation>설정 › MCP 서버 또는 `hermes-desktop mcp list`에서 확인하세요</translation></message>
<message><source>see Settings › Messaging</source><translation>설정 › 메시지를 확인하세요</translation></message>
<message><source>see Settings › Messaging, or `hermes-desktop gateway`</source><translation>설정 › 메시지 또는 `hermes-desktop gateway`에서 확인하세요</translation></message>
<message><source>see Template in New card</source><translation>새 카드의 템플릿을 확인하세요</translation></message>
<message><source>see Template in New card, or `hermes-desktop template list`</source><translation>새 카드의 템플릿 또는 `hermes-desktop template list`에서 확인하세요</translation></message>
<message><source>see that `{command}` works, then retry</source><translation>`{command}` 명령이 되는지 확인한 뒤 다시 시도하세요</translation></message>
<message><source>see that it runs and has bash and GNU coreutils, then retry</source><translation>실행 중이며 bash와 GNU coreutils가 있는지 확인한 뒤 다시 시도하세요</translation></message>
<message><source>see the Schedules page</source><translation>일정 페이지를 확인하세요</translation></message>
<message><source>see the Schedules page, or `hermes-desktop schedule list`</source><translation>일정 페이지 또는 `hermes-desktop schedule list`에서 확인하세요</translation></message>
<message><source>see {log}, or choose another model</source><translation>{log}을(를) 확인하거나 다른 모델을 선택하세요</translation></message>
<message><source>see {log}, then try again</source><translation>{log}을(를) 확인한 뒤 다시 시도하세요</translation></message>
<message><source>see {page}</source><translation>{page}을(를) 확인하세요</translation></message>
<message><source>send it back for the agent to resolve that, or resolve it yourself</source><translation>에이전트가 해결하도록 돌려보내거나 직접 해결하세요</translation></message>
<message><source>send it back to be brought up to date</source><translation>돌려보내 최신 상태로 맞추세요</translation></message>
<message><source>send it back to be mended</source><translation>돌려보내 고치게 하세요</translation></message>
<message><source>send it back, or accept it alone</source><translation>돌려보내거나 이 카드만 따로 수락하세요</translation></message>
<message><source>send it back, or accept it anyway</source><translation>돌려보내거나 그래도 수락하세요</translation></message>
<message><source>send it back, or choose Accept anyway (`approve --force`)</source><translation>돌려보내거나 ‘그래도 수락’(`approve --force`)을 고르세요</translation></message>
<message><source>set ANTHROPIC_WORKSPACE_ID to the workspace's ID</source><translation>ANTHROPIC_WORKSPACE_ID를 워크스페이스 ID로 설정하세요</translation></message>
<message><source>set HERMES_DESKTOP_HOME to a writable folder</source><translation>HERMES_DESKTOP_HOME에 쓰기 가능한 폴더를 지정하세요</translation></message>
<message><source>set HERMES_DESKTOP_HOME to another folder</source><translation>HERMES_DESKTOP_HOME을 다른 폴더로 설정하세요</translation></message>
<message><source>set a check, which runs unasked</source><translation>묻지 않고 실행되는 검사 설정</translation></message>
<message><source>set agents.{name}.command to its path, then retry</source><translation>agents.{name}.command에 경로를 지정한 뒤 다시 시도하세요</translation></message>
<message><source>set it anew</source><translation>다시 설정하세요</translation></message>
<message><source>set it in {file}, then retry</source><translation>{file}에 설정한 뒤 다시 시도하세요</translation></message>
<message><source>set model.api_mode to ollama</source><translation>model.api_mode를 ollama로 설정하세요</translation></message>
<message><source>set model.api_mode to one of {choices}</source><translation>model.api_mode를 {choices} 중 하나로 설정하세요</translation></message>
<message><source>set model.base_url, or choose a model again</source><translation>model.base_url을 설정하거나 모델을 다시 선택하세요</translation></message>
<message><source>set model.context_length to the model's context window</source><translation>model.context_length를 모델의 컨텍스트 창 크기로 설정하세요</translation></message>
<message><source>set model.default, or choose a model again</source><translation>model.default를 설정하거나 모델을 다시 선택하세요</translation></message>
<message><source>set terminal.docker_image to an image that has bash, then retry</source><translation>terminal.docker_image를 bash가 있는 이미지로 설정한 뒤 다시 시도하세요</translation></message>
<message><source>set terminal.ssh_host or TERMINAL_SSH_HOST, then retry</source><translation>terminal.ssh_host 또는 TERMINAL_SSH_HOST를 설정한 뒤 다시 시도하세요</translation></message>
<message><source>set terminal.ssh_user and terminal.ssh_key, or add the key to ssh-agent</source><translation>terminal.ssh_user와 terminal.ssh_key를 설정하거나 ssh-agent에 키를 추가하세요</translation></message>
<message><source>set that variable, or store it under Settings › Keys</source><translation>그 변수를 설정하거나 설정 › 키에 저장하세요</translation></message>
<message><source>set them in {file}, then retry</source><translation>{file}에 설정한 뒤 다시 시도하세요</translation></message>
<message><source>set-up command</source><translation>준비 명령</translation></message>
<message><source>settle the conflict first</source><translation>먼저 충돌을 해결하세요</translation></message>
<message><source>shorten it to the limit of {most:,}</source><translation>한도인 {most:,}자 이하로 줄이세요</translation></message>
<message><source>shorten it to the limit of {most}</source><translation>한도인 {most}자 이하로 줄이세요</translation></message>
<message><source>shorten it, or name a single time instead</source><translation>줄이거나 시각 하나를 지정하세요</translation></message>
<message><source>sign in again</source><translation>다시 로그인하세요</translation></message>
<message><source>sign in again, and agree</source><translation>다시 로그인하고 동의하세요</translation></message>
<message><source>sign in again, and allow access</source><translation>다시 로그인하고 접근을 허용하세요</translation></message>
<message><source>sign in again, and allow it</source><translation>다시 로그인하여 허용하세요</translation></message>
<message><source>sign in under Settings › MCP servers</source><translation>설정 › MCP 서버에서 로그인하세요</translation></message>
<message><source>sign in under Settings › MCP servers, or with `hermes-desktop mcp login`</source><translation>설정 › MCP 서버 또는 `hermes-desktop mcp login`으로 로그인하세요</translation></message>
<message><source>sign in under Settings › Model</source><translation>설정 › 모델에서 로그인하세요</translation></message>
<message><source>sign in under Settings › Model, or with `hermes-desktop model login`</source><translation>설정 › 모델에서 로그인하거나 `hermes-desktop model login`을 사용하세요</translation></message>
<message><source>sign in with ChatGPT instead, or choose openai to use a key</source><translation>대신 ChatGPT로 로그인하거나, 키를 쓰려면 openai를 선택하세요</translation></message>
<message><source>sign out first under Settings › Model</source><translation>먼저 설정 › 모델에서 로그아웃하세요</translation></message>
<message><source>sign out first under Settings › Model, or with `hermes-desktop model logout`</source><translation>먼저 설정 › 모델에서 로그아웃하거나 `hermes-desktop model logout`을 사용하세요</translation></message>
<message><source>sign out, then sign in again</source><translation>로그아웃한 뒤 다시 로그인하세요</translation></message>
<message><source>sign out, then sign in with another account</source><translation>로그아웃한 뒤 다른 계정으로 로그인하세요</translation></message>
<message><source>signed in</source><translation>로그인됨</translation></message>
<message><source>skills' track records</source><translation>스킬의 사용 기록</translation></message>
<message><source>some of its {table} are garbled</source><translation>{table}의 일부가 깨짐</translation></message>
<message><source>something follows its end</source><translation>끝난 뒤에 내용이 더 있음</translation></message>
<message><source>split it, and import each part</source><translation>나누어서 각각 가져오세요</translation></message>
<message><source>standing permissions</source><translation>상시 허용</translation></message>
<message><source>start another attempt</source><translation>다른 시도 시작</translation></message>
<message><source>start it first</source><translation>먼저 시작하세요</translation></message>
<message><source>start it or correct model.base_url, then retry</source><translation>서버를 시작하거나 model.base_url을 고친 뒤 다시 시도하세요</translation></message>
<message><source>start llama-server with `--ctx-size 32768`</source><translation>llama-server를 `--ctx-size 32768`로 시작하세요</translation></message>
<message><source>start one, then retry</source><translation>엔진을 시작한 뒤 다시 시도하세요</translation></message>
<message><source>start the app outside any other sandbox</source><translation>다른 샌드박스 밖에서 앱을 시작하세요</translation></message>
<message><source>start the card again for a new one</source><translation>카드를 다시 시작하면 새 사본이 생깁니다</translation></message>
<message><source>start vLLM with `--max-model-len 32768`</source><translation>vLLM을 `--max-model-len 32768`로 시작하세요</translation></message>
<message><source>stop Hermes Agent, then import again</source><translation>Hermes Agent를 중지하고 다시 가져오세요</translation></message>
<message><source>stop it first</source><translation>먼저 중지하세요</translation></message>
<message><source>stop it, and try again in a moment</source><translation>중지하고 잠시 뒤 다시 시도하세요</translation></message>
<message><source>stop it, or let it finish</source><translation>카드를 중지하거나 끝날 때까지 기다리세요</translation></message>
<message><source>stop it, or make a new bot</source><translation>그것을 중지하거나 새 봇을 만드세요</translation></message>
<message><source>stop the card first</source><translation>먼저 카드를 중지하세요</translation></message>
<message><source>stop the card, or comment</source><translation>카드를 중지하거나 댓글을 남기세요</translation></message>
<message><source>switch back to it, or keep this as a branch</source><translation>그 브랜치로 돌아가거나 이 작업을 브랜치로 유지하세요</translation></message>
<message><source>take a card out of the merge queue</source><translation>병합 대기열에서 카드 빼기</translation></message>
<message><source>take fewer at once</source><translation>한 번에 더 적게 가져오세요</translation></message>
<message><source>take it back by hand</source><translation>직접 되돌리세요</translation></message>
<message><source>take it out of the plan first</source><translation>먼저 계획에서 빼세요</translation></message>
<message><source>take out the --- lines between them</source><translation>사이의 --- 줄을 지우세요</translation></message>
<message><source>take that out</source><translation>해당 부분을 빼세요</translation></message>
<message><source>take that out of its copy, or send the card back</source><translation>사본에서 그것을 빼거나 카드를 돌려보내세요</translation></message>
<message><source>take that out of the merge queue first</source><translation>먼저 그 카드를 병합 대기열에서 빼세요</translation></message>
<message><source>take that out to sign in instead</source><translation>로그인하려면 그 키를 지우세요</translation></message>
<message><source>take the snippet out, and add it whole with Paste under Settings › MCP servers</source><translation>그 조각을 지우고 설정 › MCP 서버의 붙여넣기로 통째로 추가하세요</translation></message>
<message><source>tell it what to try</source><translation>시도할 방법을 알려 주세요</translation></message>
<message><source>tell it what to try, or choose a larger model</source><translation>무엇을 해 볼지 알려 주거나 더 큰 모델을 선택하세요</translation></message>
<message><source>template's name</source><translation>템플릿 이름</translation></message>
<message><source>templates</source><translation>템플릿</translation></message>
<message><source>text</source><translation>내용</translation></message>
<message><source>text, in quotes if it begins with a bracket or holds a colon</source><translation>텍스트(괄호로 시작하거나 콜론이 있으면 따옴표 필요)</translation></message>
<message><source>that cycle would never start</source><translation>순환이 생겨 시작되지 않습니다</translation></message>
<message><source>the Chat page shows those</source><translation>채팅 페이지에서 볼 수 있습니다</translation></message>
<message><source>the Inbox shows those</source><translation>수신함에서 볼 수 있습니다</translation></message>
<message><source>the Settings page lists them</source><translation>설정 페이지에서 목록을 볼 수 있습니다</translation></message>
<message><source>the address of your Home Assistant; enter it under Settings › Services</source><translation>Home Assistant 주소(설정 › 서비스에 입력하세요)</translation></message>
<message><source>the app was not running, or the machine was asleep</source><translation>앱이 꺼져 있었거나 컴퓨터가 절전 상태였음</translation></message>
<message><source>the card's commands ran over {count:,} processes at once</source><translation>카드의 명령이 프로세스를 {count:,}개 넘게 동시에 실행했습니다</translation></message>
<message><source>the card's commands took over {size:,} MB of memory</source><translation>카드의 명령이 메모리를 {size:,} MB 넘게 사용했습니다</translation></message>
<message><source>the connection keeps breaking</source><translation>연결이 계속 끊어짐</translation></message>
<message><source>the container</source><translation>컨테이너</translation></message>
<message><source>the disk is full</source><translation>디스크가 가득 참</translation></message>
<message><source>the disk is nearly full</source><translation>디스크가 거의 찼습니다</translation></message>
<message><source>the extra “{name}”; {remedy}</source><translation>추가 기능 “{name}”({remedy})</translation></message>
<message><source>the gateway's address; set it under Settings › Model</source><translation>게이트웨이 주소(설정 › 모델에서 지정하세요)</translation></message>
<message><source>the gateway's address; set it under Settings › Model, or with `hermes-desktop model gateway URL`</source><translation>게이트웨이 주소. 설정 › 모델에서 지정하거나 `hermes-desktop model gateway URL`을 사용하세요</translation></message>
<message><source>the gateway's token; store it as {key} under Settings › Keys</source><translation>게이트웨이 토큰. 설정 › 키에 {key} 이름으로 저장하세요</translation></message>
<message><source>the history of skills and memories</source><translation>스킬과 기억의 이력</translation></message>
<message><source>the login items</source><translation>로그인 항목</translation></message>
<message><source>the machine was running out of memory</source><translation>컴퓨터의 메모리가 부족해지고 있었습니다</translation></message>
<message><source>the name of a stored key, as in {example}</source><translation>저장된 키의 이름(예: {example})</translation></message>
<message><source>the nearest is {meant}</source><translation>가장 가까운 것은 {meant}입니다</translation></message>
<message><source>the nearest name is {name}</source><translation>가장 비슷한 이름은 {name}입니다</translation></message>
<message><source>the network</source><translation>네트워크</translation></message>
<message><source>the packaged app cannot add it, so install the app from its source with `pipx install '.[{name}]'`</source><translation>패키지 앱에는 추가할 수 없으므로 소스에서 `pipx install '.[{name}]'`로 설치하세요</translation></message>
<message><source>the person can set one up under Settings › Messaging</source><translation>설정 › 메시지에서 추가할 수 있습니다</translation></message>
<message><source>the provider {name} is not known here</source><translation>제공자 {name}을(를) 알 수 없습니다</translation></message>
<message><source>the proxy</source><translation>프록시</translation></message>
<message><source>the record of spending</source><translation>지출 기록</translation></message>
<message><source>the record of what was imported</source><translation>가져온 항목의 기록</translation></message>
<message><source>the reply ended as “{status}”</source><translation>응답이 “{status}”(으)로 끝남</translation></message>
<message><source>the reply ended with “{finish}”</source><translation>응답이 “{finish}”(으)로 끝남</translation></message>
<message><source>the row of {table} with {key} {id} is not valid</source><translation>{table}에서 {key}이(가) {id}인 행이 올바르지 않음</translation></message>
<message><source>the run before had not finished</source><translation>이전 실행이 끝나지 않았음</translation></message>
<message><source>the run before has failed</source><translation>이전 실행이 실패함</translation></message>
<message><source>the run before needs you</source><translation>이전 실행에 확인이 필요함</translation></message>
<message><source>the server answered {code}</source><translation>서버 응답 {code}</translation></message>
<message><source>the server sent only a part</source><translation>서버가 일부만 보냄</translation></message>
<message><source>the sign-in to the tool gateway is not imported</source><translation>도구 게이트웨이 로그인은 가져오지 않음</translation></message>
<message><source>the system's keyring</source><translation>시스템 키링</translation></message>
<message><source>the times at which usage limits reset</source><translation>사용 한도가 초기화되는 시각</translation></message>
<message><source>the window repairs it automatically</source><translation>창이 자동으로 복구합니다</translation></message>
<message><source>the window repairs it automatically, as does `hermes-desktop doctor --repair`</source><translation>창이 자동으로 복구하며, `hermes-desktop doctor --repair`로도 복구할 수 있습니다</translation></message>
<message><source>the word oauth; a client's ID and secret go under oauth.client_id and .client_secret</source><translation>oauth라는 단어(클라이언트 ID와 시크릿은 oauth.client_id와 .client_secret에 적습니다)</translation></message>
<message><source>the {vendor} sandbox</source><translation>{vendor} 샌드박스</translation></message>
<message><source>there are {cells} cells for {columns} columns</source><translation>열은 {columns}개인데 셀이 {cells}개입니다</translation></message>
<message><source>there is no sandbox for this system</source><translation>이 시스템용 샌드박스가 없음</translation></message>
<message><source>there is no table {table}</source><translation>{table} 테이블이 없음</translation></message>
<message><source>third {day}</source><translation>셋째 {day}</translation></message>
<message><source>this card started without one</source><translation>이 카드가 샌드박스 없이 시작됨</translation></message>
<message><source>title</source><translation>제목</translation></message>
<message><source>titles, columns and settings</source><translation>제목, 열, 설정</translation></message>
<message><source>to hold one back, move it to Backlog</source><translation>보류하려면 백로그로 옮기세요</translation></message>
<message><source>to rename it, rename its folder and edit it on disk</source><translation>이름을 바꾸려면 디스크에서 폴더 이름을 바꾸고 편집하세요</translation></message>
<message><source>today</source><translation>오늘</translation></message>
<message><source>tomorrow</source><translation>내일</translation></message>
<message><source>too large to keep</source><translation>너무 커서 저장하지 않음</translation></message>
<message><source>too many redirects</source><translation>리디렉션이 너무 많음</translation></message>
<message><source>true or false</source><translation>true 또는 false</translation></message>
<message><source>try again</source><translation>다시 시도하세요</translation></message>
<message><source>try again later</source><translation>나중에 다시 시도하세요</translation></message>
<message><source>try again later, or use a GGUF file of your own</source><translation>나중에 다시 시도하거나 가지고 있는 GGUF 파일을 사용하세요</translation></message>
<message><source>try again, and it will resume</source><translation>다시 시도하면 이어서 받습니다</translation></message>
<message><source>try again, or on another network</source><translation>다시 시도하거나 다른 네트워크를 사용하세요</translation></message>
<message><source>try card {root} instead</source><translation>대신 {root}번 카드로 시도하세요</translation></message>
<message><source>try it again once it is in Review or Needs you</source><translation>검토 또는 확인 필요 상태가 되면 다시 시도하세요</translation></message>
<message><source>turn it on for card {id}</source><translation>{id}번 카드에서 켜세요</translation></message>
<message><source>turn it on in general first</source><translation>먼저 공통 설정에서 켜세요</translation></message>
<message><source>turn it on in the app's settings at Slack</source><translation>Slack의 앱 설정에서 켜세요</translation></message>
<message><source>turn it on or remove the check, then retry</source><translation>켜거나 검사를 제거한 뒤 다시 시도하세요</translation></message>
<message><source>turn it on under Settings › Messaging</source><translation>설정 › 메시지에서 켜세요</translation></message>
<message><source>turn it on under Settings › Tools</source><translation>설정 › 도구에서 켜세요</translation></message>
<message><source>turn it on under Settings › Tools, or with `tools enable`</source><translation>설정 › 도구에서 또는 `tools enable`로 켜세요</translation></message>
<message><source>turn it on, or choose another backend</source><translation>켜거나 다른 백엔드를 선택하세요</translation></message>
<message><source>turn on billing, or choose another model</source><translation>결제를 켜거나 다른 모델을 선택하세요</translation></message>
<message><source>turn that on, then retry</source><translation>켠 뒤 다시 시도하세요</translation></message>
<message><source>turn them on, or choose Hermes</source><translation>그것을 켜거나 Hermes를 선택하세요</translation></message>
<message><source>turn this machine off</source><translation>이 컴퓨터 끄기</translation></message>
<message><source>two times of day, such as 22:00-07:00</source><translation>22:00-07:00 같은 두 시각</translation></message>
<message><source>type its name, or press List models</source><translation>이름을 입력하거나 모델 목록을 누르세요</translation></message>
<message><source>type part of a title, and pick the card from the list</source><translation>제목의 일부를 입력하고 목록에서 카드를 선택하세요</translation></message>
<message><source>type the model's name</source><translation>모델 이름을 입력하세요</translation></message>
<message><source>typed anew for {name}, whose value is not stored</source><translation>값이 저장되지 않은 {name}에 대해 새로 입력한 것</translation></message>
<message><source>undo its edits instead</source><translation>대신 편집을 실행 취소하세요</translation></message>
<message><source>unlock it, then retry</source><translation>잠금을 해제한 뒤 다시 시도하세요</translation></message>
<message><source>unlock your key, then try again</source><translation>키의 잠금을 푼 뒤 다시 시도하세요</translation></message>
<message><source>unpack the zip and give the folder</source><translation>압축을 풀고 폴더를 지정하세요</translation></message>
<message><source>update it, then retry</source><translation>업데이트한 뒤 다시 시도하세요</translation></message>
<message><source>update the server</source><translation>서버를 업데이트하세요</translation></message>
<message><source>upgrade to import it</source><translation>가져오려면 업그레이드하세요</translation></message>
<message><source>upgrade to open it</source><translation>열려면 업그레이드하세요</translation></message>
<message><source>use Check everything under Settings › Data</source><translation>설정 › 데이터에서 ‘모두 점검’를 사용하세요</translation></message>
<message><source>use Check everything under Settings › Data, or `hermes-desktop doctor --repair`</source><translation>설정 › 데이터에서 모두 점검을 실행하거나 `hermes-desktop doctor --repair`를 사용하세요</translation></message>
<message><source>use an API key, or another account</source><translation>API 키나 다른 계정을 쓰세요</translation></message>
<message><source>use delete to have the skill archived</source><translation>스킬을 보관하려면 delete를 사용하세요</translation></message>
<message><source>use one of {all}</source><translation>{all} 중 하나를 사용하세요</translation></message>
<message><source>use one that speaks version 1</source><translation>버전 1을 쓰는 것을 사용하세요</translation></message>
<message><source>use plain names, with / between folders</source><translation>단순한 이름을 쓰고 폴더는 /로 구분하세요</translation></message>
<message><source>use spaces alone</source><translation>공백만 쓰세요</translation></message>
<message><source>use the server's https address</source><translation>서버의 https 주소를 사용하세요</translation></message>
<message><source>use up to 64 letters, digits or hyphens</source><translation>글자, 숫자, 하이픈으로 64자 이내로 쓰세요</translation></message>
<message><source>using it here could end the sign-in of Hermes Agent</source><translation>여기서 쓰면 Hermes Agent의 로그인이 끊길 수 있음</translation></message>
<message><source>wait for it to recover</source><translation>복구될 때까지 기다리세요</translation></message>
<message><source>wait for its reset, raise it, or choose another model</source><translation>초기화될 때까지 기다리거나, 한도를 늘리거나, 다른 모델을 선택하세요</translation></message>
<message><source>wait for that trial, or stop it</source><translation>기다리거나 시험을 중지하세요</translation></message>
<message><source>wait for that, or take it out</source><translation>기다리거나 대기열에서 빼세요</translation></message>
<message><source>wait for that, or use /stop first</source><translation>기다리거나 먼저 /stop을 쓰세요</translation></message>
<message><source>without {name}, which the app sets itself</source><translation>앱이 직접 설정하는 {name}을(를) 뺀 것</translation></message>
<message><source>work a card here with `hermes-desktop run "TITLE"`</source><translation>여기서는 `hermes-desktop run "TITLE"`로 카드를 실행하세요</translation></message>
<message><source>write "4 March" or "2027-03-04"</source><translation>"4 March" 또는 "2027-03-04"처럼 입력하세요</translation></message>
<message><source>write "every 2 hours from 9 to 17" or "daily at 9"</source><translation>"every 2 hours from 9 to 17" 또는 "daily at 9"처럼 입력하세요</translation></message>
<message><source>write "every 2 weeks on monday" or name the days</source><translation>"every 2 weeks on monday"처럼 쓰거나 요일을 적으세요</translation></message>
<message><source>write "every minute" or a longer time</source><translation>"every minute"이나 더 긴 간격을 입력하세요</translation></message>
<message><source>write "every year on 1 March" or a single date</source><translation>"every year on 1 March"나 날짜 하나를 입력하세요</translation></message>
<message><source>write "in {text}" or "every {text}"</source><translation>"in {text}" 또는 "every {text}" 형식으로 입력하세요</translation></message>
<message><source>write "{first}" or "{second}"</source><translation>"{first}" 또는 "{second}" 형식으로 입력하세요</translation></message>
<message><source>write "{first}-{most},{least}-{last}"</source><translation>"{first}-{most},{least}-{last}" 형식으로 입력하세요</translation></message>
<message><source>write "{once}" or "{again}"</source><translation>"{once}" 또는 "{again}" 형식으로 입력하세요</translation></message>
<message><source>write "{rest} minutes" or "{rest} hours"</source><translation>"{rest} minutes" 또는 "{rest} hours" 형식으로 입력하세요</translation></message>
<message><source>write "{text} minutes" or "{text} hours"</source><translation>"{text} minutes" 또는 "{text} hours" 형식으로 입력하세요</translation></message>
<message><source>write * or numbers from {least} to {most}</source><translation>* 또는 {least}~{most}의 수를 입력하세요</translation></message>
<message><source>write 2, 3, 4, 6 or 12 months, or weeks</source><translation>2, 3, 4, 6, 12개월이나 주 단위로 입력하세요</translation></message>
<message><source>write 2027-01-31, tomorrow, friday or in 3 days</source><translation>2027-01-31, tomorrow, friday, in 3 days처럼 입력하세요</translation></message>
<message><source>write a few words</source><translation>내용을 입력하세요</translation></message>
<message><source>write a longer one, such as "30m"</source><translation>"30m"처럼 더 길게 입력하세요</translation></message>
<message><source>write a name, a description and the instructions in it</source><translation>이름, 설명, 지침을 작성하세요</translation></message>
<message><source>write a shorter time</source><translation>더 짧은 시간을 입력하세요</translation></message>
<message><source>write a small whole number</source><translation>작은 정수를 입력하세요</translation></message>
<message><source>write a step of 1 or more</source><translation>1 이상으로 입력하세요</translation></message>
<message><source>write am or pm with each, such as "9am" and "5pm"</source><translation>"9am", "5pm"처럼 각 시각에 am이나 pm을 붙이세요</translation></message>
<message><source>write an hour from 1 to 12 with am or pm, or one without them</source><translation>1~12시에 am이나 pm을 붙이거나, 24시간제로 입력하세요</translation></message>
<message><source>write each task on a line of its own, as “- [ ] Task”</source><translation>할 일을 한 줄에 하나씩 “- [ ] 할 일”처럼 적으세요</translation></message>
<message><source>write just the day and the time</source><translation>날짜와 시각만 입력하세요</translation></message>
<message><source>write minute, hour, day, month and weekday, such as "0 9 * * 1-5"</source><translation>"0 9 * * 1-5"처럼 분, 시, 일, 월, 요일을 적으세요</translation></message>
<message><source>write one from 00:00 to 23:59</source><translation>00:00~23:59 사이로 입력하세요</translation></message>
<message><source>write one like "2027-03-01 09:00"</source><translation>"2027-03-01 09:00"처럼 입력하세요</translation></message>
<message><source>write one short fact</source><translation>짧은 사실 하나를 입력하세요</translation></message>
<message><source>write one such as "30m", "1h30m" or "2 hours"</source><translation>"30m", "1h30m", "2 hours"처럼 입력하세요</translation></message>
<message><source>write one such as "tomorrow 8am"</source><translation>"tomorrow 8am"처럼 입력하세요</translation></message>
<message><source>write one such as "tomorrow 8am" or "1 March 9am"</source><translation>"tomorrow 8am", "1 March 9am"처럼 입력하세요</translation></message>
<message><source>write one such as "weekdays at 9am", "every 2 hours from 9 to 17" or "monthly on the 1st"</source><translation>"weekdays at 9am", "every 2 hours from 9 to 17", "monthly on the 1st"처럼 입력하세요</translation></message>
<message><source>write one such as {examples}</source><translation>{examples} 같은 형식으로 입력하세요</translation></message>
<message><source>write one, or leave it out</source><translation>메시지를 쓰거나 빼세요</translation></message>
<message><source>write one, such as "daily at 9am"</source><translation>"daily at 9am"처럼 입력하세요</translation></message>
<message><source>write only its days and times</source><translation>요일과 시각만 입력하세요</translation></message>
<message><source>write something like {examples}</source><translation>{examples} 같은 형식으로 입력하세요</translation></message>
<message><source>write such a one</source><translation>그에 맞게 입력하세요</translation></message>
<message><source>write that day and the time, without the night</source><translation>night를 빼고 그 날짜와 시각을 입력하세요</translation></message>
<message><source>write the date, such as "1 March 9am"</source><translation>"1 March 9am"처럼 날짜를 입력하세요</translation></message>
<message><source>write the larger unit first, such as "1h30m"</source><translation>"1h30m"처럼 큰 단위부터 입력하세요</translation></message>
<message><source>write them below the frontmatter</source><translation>프런트매터 아래에 작성하세요</translation></message>
<message><source>write two different times, such as "from 9 to 17"</source><translation>"from 9 to 17"처럼 서로 다른 시각을 입력하세요</translation></message>
<message><source>write year, month and day, such as "2027-03-01"</source><translation>"2027-03-01"처럼 연, 월, 일 순으로 입력하세요</translation></message>
<message><source>your detached HEAD</source><translation>분리된 HEAD</translation></message>
<message><source>your profile in Home Assistant</source><translation>Home Assistant의 내 프로필</translation></message>
<message><source>{address} cannot be reached</source><translation>{address}에 연결할 수 없습니다</translation></message>
<message><source>{address} did not answer as {expected} does</source><translation>{address}의 응답이 {expected} 형식이 아닙니다</translation></message>
<message><source>{address} does not list models as an OpenAI-compatible server does</source><translation>{address}의 모델 목록이 OpenAI 호환 형식이 아닙니다</translation></message>
<message><source>{address} is a local or private address, which only the person can allow</source><translation>{address}은(는) 로컬 또는 사설 주소라서 사용자만 허용할 수 있습니다</translation></message>
<message><source>{address} leads nowhere</source><translation>{address}은(는) 연결할 곳이 없는 주소입니다</translation></message>
<message><source>{agent} asks for permission</source><translation>{agent}이(가) 허락을 요청합니다</translation></message>
<message><source>{agent} asks to change files</source><translation>{agent}이(가) 파일 변경을 요청합니다</translation></message>
<message><source>{agent} asks to run a command</source><translation>{agent}이(가) 명령 실행을 요청합니다</translation></message>
<message><source>{agent} ended unexpectedly (exit {code})</source><translation>{agent}이(가) 예기치 않게 종료되었습니다(종료 코드 {code})</translation></message>
<message><source>{agent} failed: {why}</source><translation>{agent} 실패: {why}</translation></message>
<message><source>{agent} has reached a limit of its own</source><translation>{agent}이(가) 자체 한도에 도달했습니다</translation></message>
<message><source>{agent} has said nothing for {seconds:,} s</source><translation>{agent}이(가) {seconds:,}초 동안 응답하지 않았습니다</translation></message>
<message><source>{agent} has worked for {minutes:,} min without reporting its cost</source><translation>{agent}이(가) 비용을 알리지 않고 {minutes:,}분 동안 작업했습니다</translation></message>
<message><source>{agent} is not installed</source><translation>{agent}이(가) 설치되어 있지 않습니다</translation></message>
<message><source>{agent} is not signed in ({why})</source><translation>{agent}이(가) 로그인되어 있지 않습니다({why})</translation></message>
<message><source>{agent} keeps ending without a report</source><translation>{agent}이(가) 계속 보고 없이 끝냅니다</translation></message>
<message><source>{agent} needs the key {name}</source><translation>{agent}에 {name} 키가 필요합니다</translation></message>
<message><source>{agent} offers no {what} “{value}”</source><translation>{agent}에는 “{value}” {what}이(가) 없습니다</translation></message>
<message><source>{agent} refused to go on</source><translation>{agent}이(가) 계속하기를 거부했습니다</translation></message>
<message><source>{agent} sent an answer that cannot be read</source><translation>{agent}이(가) 읽을 수 없는 응답을 보냈습니다</translation></message>
<message><source>{agent} speaks version {n} of the protocol</source><translation>{agent}은(는) 프로토콜 버전 {n}을(를) 씁니다</translation></message>
<message><source>{branch} is checked out in another working tree</source><translation>{branch}이(가) 다른 작업 트리에 체크아웃되어 있습니다</translation></message>
<message><source>{cause}, so commands may lack its PATH and variables; set them in ~/.profile.</source><translation>{cause}. 명령에 그 PATH와 변수가 없을 수 있으니 ~/.profile에 설정하세요.</translation></message>
<message><source>{cause}, so nothing was changed</source><translation>{cause}. 아무것도 바꾸지 않았습니다</translation></message>
<message><source>{cause}.</source><translation>{cause}.</translation></message>
<message><source>{cause}: {said}</source><translation>{cause}: {said}</translation></message>
<message><source>{cause}; falling back to {name}</source><translation>{cause}. 대신 {name} 사용</translation></message>
<message><source>{cause}; trying again</source><translation>{cause}. 다시 시도 중</translation></message>
<message><source>{cause}; {remedy}</source><translation>{cause}. {remedy}</translation></message>
<message><source>{clock} on {day} {month}</source><translation>{month} {day}일 {clock}</translation></message>
<message><source>{count:,} files</source><translation>파일 {count:,}개</translation></message>
<message><source>{count:,} tokens</source><translation>{count:,} 토큰</translation></message>
<message><source>{count} hours</source><translation>{count}시간</translation></message>
<message><source>{count} minutes</source><translation>{count}분</translation></message>
<message><source>{count} more lines rest on text that was only read.</source><translation>그 밖의 {count}줄도 읽기만 한 텍스트에 근거합니다.</translation></message>
<message><source>{count} seconds</source><translation>{count}초</translation></message>
<message><source>{date} is a {weekday}</source><translation>{date}의 요일은 {weekday}입니다</translation></message>
<message><source>{days} at {times}</source><translation>{days} {times}</translation></message>
<message><source>{days} in {months}</source><translation>{months} 중 {days}</translation></message>
<message><source>{day}nd</source><translation>{day}일</translation></message>
<message><source>{day}rd</source><translation>{day}일</translation></message>
<message><source>{day}st</source><translation>{day}일</translation></message>
<message><source>{day}th</source><translation>{day}일</translation></message>
<message><source>{event}, so the outcome is unknown</source><translation>{event}. 따라서 결과를 알 수 없습니다</translation></message>
<message><source>{fault}, again and again</source><translation>{fault}. 같은 일이 되풀이됩니다</translation></message>
<message><source>{fault}; asking again</source><translation>{fault}. 다시 요청합니다</translation></message>
<message><source>{file} is not a list of memories</source><translation>{file}은(는) 기억 목록이 아님</translation></message>
<message><source>{file} must hold `name: value` lines</source><translation>{file}에는 `name: value` 줄이 있어야 합니다</translation></message>
<message><source>{file} would be over the limit of 1 MB</source><translation>{file}이(가) 1 MB 한도를 넘게 됩니다</translation></message>
<message><source>{first} and {second}</source><translation>{first}, {second}</translation></message>
<message><source>{folder} could not be copied ({why})</source><translation>{folder}을(를) 복사하지 못했습니다({why})</translation></message>
<message><source>{folder} has no SKILL.md that is a file inside it</source><translation>{folder} 안에 실제 SKILL.md 파일이 없습니다</translation></message>
<message><source>{folder} has no branch “{branch}”</source><translation>{folder}에 “{branch}” 브랜치가 없습니다</translation></message>
<message><source>{home} holds more than the limit of {most:,} cards and conversations</source><translation>{home}의 카드와 대화가 {most:,}개 한도를 넘습니다</translation></message>
<message><source>{host} could not be reached ({why})</source><translation>{host}에 연결할 수 없습니다({why})</translation></message>
<message><source>{host} refused the login</source><translation>{host}에서 로그인을 거부했습니다</translation></message>
<message><source>{hub} cannot be reached to download {title}</source><translation>{title} 다운로드를 위해 {hub}에 연결할 수 없습니다</translation></message>
<message><source>{hub} refused {title} ({code})</source><translation>{hub}에서 {title} 요청을 거부했습니다({code})</translation></message>
<message><source>{keys}; set that under Settings › Keys, or in {file}</source><translation>{keys}. 설정 › 키 또는 {file}에 설정하세요</translation></message>
<message><source>{key} is set</source><translation>{key} 설정됨</translation></message>
<message><source>{key} lacks the scope {need}</source><translation>{key}에 {need} 권한 범위가 없습니다</translation></message>
<message><source>{key}; store it under Settings › Keys</source><translation>{key}(설정 › 키에서 저장하세요)</translation></message>
<message><source>{model} declined the request under its content policy</source><translation>{model}에서 콘텐츠 정책에 따라 요청을 거절했습니다</translation></message>
<message><source>{model} is not a chat model</source><translation>{model}은(는) 채팅 모델이 아닙니다</translation></message>
<message><source>{model} runs in Ollama's cloud, which needs an account</source><translation>{model}은(는) 계정이 필요한 Ollama 클라우드에서 실행됩니다</translation></message>
<message><source>{model} wrote a tool call that the server could not read</source><translation>{model}이(가) 서버가 읽을 수 없는 도구 호출을 작성했습니다</translation></message>
<message><source>{names} and {count:,} more</source><translation>{names} 외 {count:,}개</translation></message>
<message><source>{names}, and {count:,} more</source><translation>{names}, 그 외 {count:,}개</translation></message>
<message><source>{name} answered without a tool call, so it cannot work cards</source><translation>{name} 모델이 도구 호출 없이 답해 카드를 처리할 수 없습니다</translation></message>
<message><source>{name} arrived damaged and was discarded</source><translation>{name} 파일이 손상되어 버렸습니다</translation></message>
<message><source>{name} cannot be a folder's name</source><translation>{name}은(는) 폴더 이름으로 쓸 수 없습니다</translation></message>
<message><source>{name} cannot be read as JSON at line {line}</source><translation>{name}의 {line}번째 줄을 JSON으로 읽을 수 없습니다</translation></message>
<message><source>{name} cannot be read: it is damaged, too large or has a password</source><translation>{name} 파일을 읽을 수 없습니다: 손상되었거나, 너무 크거나, 암호가 걸려 있습니다</translation></message>
<message><source>{name} cannot be shown: it is damaged or too complex</source><translation>{name} 파일이 손상되었거나 너무 복잡해서 표시할 수 없습니다</translation></message>
<message><source>{name} cannot be used. {why}</source><translation>{name}을(를) 사용할 수 없습니다. {why}</translation></message>
<message><source>{name} comes with the app and cannot be deleted</source><translation>{name}은(는) 기본 프로필이라 삭제할 수 없습니다</translation></message>
<message><source>{name} could not be started ({why})</source><translation>{name}을(를) 시작하지 못했습니다({why})</translation></message>
<message><source>{name} did not answer in {seconds} seconds</source><translation>{name}에서 {seconds}초 동안 응답이 없었습니다</translation></message>
<message><source>{name} does not let apps register themselves</source><translation>{name}에서는 앱이 스스로 등록할 수 없습니다</translation></message>
<message><source>{name} does not sign in at {issuer}, where its client is registered</source><translation>{name}의 로그인 서버가 클라이언트가 등록된 곳({issuer})과 다릅니다</translation></message>
<message><source>{name} failed ({why})</source><translation>{name} 실행에 실패했습니다({why})</translation></message>
<message><source>{name} gave no answer in {seconds} s</source><translation>{name}에서 {seconds}초 동안 응답이 없었습니다</translation></message>
<message><source>{name} has a JSON comment at line {line}, which YAML does not allow</source><translation>{name}의 {line}번째 줄에 YAML에서 쓸 수 없는 JSON 주석이 있습니다</translation></message>
<message><source>{name} has a JSON snippet at line {line}, beside its other settings</source><translation>{name}의 {line}번째 줄에 JSON 조각이 다른 설정과 섞여 있습니다</translation></message>
<message><source>{name} has a key in its Authorization header or its address</source><translation>{name}의 Authorization 헤더나 주소에 키가 있습니다</translation></message>
<message><source>{name} has a password. Open it in your own program.</source><translation>{name} 파일에 암호가 걸려 있습니다. 사용하는 프로그램에서 여세요.</translation></message>
<message><source>{name} has memories of its own</source><translation>{name}에 전용 기억이 있습니다</translation></message>
<message><source>{name} has no version before its first</source><translation>{name}에는 첫 버전보다 앞선 버전이 없습니다</translation></message>
<message><source>{name} has no version {number}</source><translation>{name}에는 버전 {number}이(가) 없습니다</translation></message>
<message><source>{name} has too many pixels to preview</source><translation>{name} 파일은 픽셀이 너무 많아 미리 볼 수 없습니다</translation></message>
<message><source>{name} holds a number with thousands of digits</source><translation>{name}에 수천 자리의 숫자가 있습니다</translation></message>
<message><source>{name} holds other skills, which became its files: {files}. Give their folders to install them.</source><translation>{name} 안의 다른 스킬은 이 스킬의 파일로 가져왔습니다: {files}. 따로 설치하려면 각 폴더를 지정하세요.</translation></message>
<message><source>{name} holds several YAML documents</source><translation>{name}에 YAML 문서가 여러 개 있습니다</translation></message>
<message><source>{name} is a folder</source><translation>{name} 항목은 폴더입니다</translation></message>
<message><source>{name} is a link that leads out of the repository</source><translation>{name}은(는) 저장소 밖을 가리키는 링크입니다</translation></message>
<message><source>{name} is a path, not a skill's name</source><translation>{name}은(는) 스킬 이름이 아니라 경로입니다</translation></message>
<message><source>{name} is a program, which has no sign-in</source><translation>{name} 서버는 프로그램이어서 로그인이 없습니다</translation></message>
<message><source>{name} is damaged, or is not a picture</source><translation>{name} 파일이 손상되었거나 그림이 아닙니다</translation></message>
<message><source>{name} is empty</source><translation>{name} 파일이 비어 있습니다</translation></message>
<message><source>{name} is indented with both tabs and spaces, which is ambiguous</source><translation>{name}은(는) 탭과 공백을 섞어 들여 써서 모호합니다</translation></message>
<message><source>{name} is nested deeper than the limit of {levels} levels</source><translation>{name}의 중첩이 {levels}단계 한도를 넘습니다</translation></message>
<message><source>{name} is not a text file</source><translation>{name}은(는) 텍스트 파일이 아닙니다</translation></message>
<message><source>{name} is not an ordinary file</source><translation>{name} 항목은 일반 파일이 아닙니다</translation></message>
<message><source>{name} is not in the card's folder</source><translation>카드의 폴더에 {name} 파일이 없습니다</translation></message>
<message><source>{name} is not valid JSON at line {n:,} ({why})</source><translation>{name}의 {n:,}번째 줄이 올바른 JSON이 아닙니다({why})</translation></message>
<message><source>{name} is not valid JSON at {where} ({why})</source><translation>{name}은(는) {where}에서 올바른 JSON이 아닙니다({why})</translation></message>
<message><source>{name} is not valid YAML{where} ({cause})</source><translation>{name}{where}이(가) 올바른 YAML이 아닙니다({cause})</translation></message>
<message><source>{name} is not {encoding} text throughout</source><translation>{name} 전체가 {encoding} 텍스트인 것은 아닙니다</translation></message>
<message><source>{name} is off everywhere</source><translation>{name}이(가) 전체적으로 꺼져 있습니다</translation></message>
<message><source>{name} is outside the card's folder, so it is not opened</source><translation>{name} 파일은 카드의 폴더 밖에 있어 열지 않습니다</translation></message>
<message><source>{name} is over the limit of 100 MB</source><translation>{name}이(가) 100 MB 한도를 넘습니다</translation></message>
<message><source>{name} is over the limit of 20,000 values or 1 MB, with its aliases written out</source><translation>{name}이(가) 별칭을 펼치면 값 20,000개 또는 1 MB 한도를 넘습니다</translation></message>
<message><source>{name} is over the limit of {cards:,} cards in one import</source><translation>{name}이(가) 한 번에 가져올 수 있는 한도인 카드 {cards:,}개를 넘습니다</translation></message>
<message><source>{name} is over the limit of {mb} MB</source><translation>{name}이(가) {mb} MB 한도를 넘습니다</translation></message>
<message><source>{name} is too large to preview (over {mb} MB)</source><translation>{name} 파일은 너무 커서 미리 볼 수 없습니다({mb} MB 초과)</translation></message>
<message><source>{name} is turned off</source><translation>{name}이(가) 꺼져 있습니다</translation></message>
<message><source>{name} makes tool calls; it answered in {seconds} s.</source><translation>{name} 모델은 도구를 호출할 수 있으며 {seconds}초 만에 응답했습니다.</translation></message>
<message><source>{name} must be {expected}</source><translation>{name}은(는) {expected}이어야 합니다</translation></message>
<message><source>{name} needs {missing}</source><translation>{name}에 필요한 것: {missing}</translation></message>
<message><source>{name} refused the client ID or its secret</source><translation>{name}에서 클라이언트 ID 또는 시크릿을 거부했습니다</translation></message>
<message><source>{name} was changed a moment ago, so nothing was written</source><translation>{name}이(가) 방금 바뀌어 아무것도 쓰지 않았습니다</translation></message>
<message><source>{name} was not added, as another server has that name; rename one.</source><translation>같은 이름의 서버가 있어 {name}을(를) 추가하지 않았습니다. 둘 중 하나의 이름을 바꾸세요.</translation></message>
<message><source>{name} was not added, as it needs either a command or an address.</source><translation>{name}을(를) 추가하지 않았습니다. 명령과 주소 중 하나만 있어야 합니다.</translation></message>
<message><source>{name} was not added, as it needs {what}.</source><translation>{name}을(를) 추가하지 않았습니다. 필요한 것: {what}.</translation></message>
<message><source>{name} was removed</source><translation>{name}이(가) 제거되었습니다</translation></message>
<message><source>{name} was taken without {files}; only plain files inside the source, with portable names, are copied.</source><translation>{name}을(를) {files} 없이 가져왔습니다. 원본 안에 있고 어느 시스템에서나 쓸 수 있는 이름의 일반 파일만 복사합니다.</translation></message>
<message><source>{name}, from {source}; store it under Settings › Keys</source><translation>{name}({source}에서 받아 설정 › 키에 저장하세요)</translation></message>
<message><source>{no_baseline} any more, as it was pruned after checkpoints.keep_days</source><translation>{no_baseline}(checkpoints.keep_days가 지나 정리됨)</translation></message>
<message><source>{no_baseline}, as it has not run</source><translation>{no_baseline}(아직 실행한 적이 없음)</translation></message>
<message><source>{no_baseline}, as it only read, and its folder has changed since</source><translation>{no_baseline}(읽기만 했고 그 뒤 폴더가 바뀜)</translation></message>
<message><source>{no_baseline}, as its folder could not be read</source><translation>{no_baseline}(폴더를 읽을 수 없었음)</translation></message>
<message><source>{no_baseline}, as its folder was too large to keep</source><translation>{no_baseline}. 폴더가 너무 커서 보관하지 못했습니다</translation></message>
<message><source>{no_baseline}, as none was taken before its edits</source><translation>{no_baseline}(편집 전에 만들지 않았음)</translation></message>
<message><source>{no_baseline}, as the {backend} backend keeps none</source><translation>{no_baseline}. {backend} 백엔드는 이를 저장하지 않습니다</translation></message>
<message><source>{n} memories hold “{part}”</source><translation>“{part}” 내용이 든 기억이 {n}개입니다</translation></message>
<message><source>{often} from {start} to {end}</source><translation>{start}부터 {end}까지 {often}</translation></message>
<message><source>{owner} budget of {limit} is spent</source><translation>{owner} 예산 {limit}을(를) 모두 썼습니다</translation></message>
<message><source>{paths} is not among its changes</source><translation>{paths}은(는) 변경 사항에 없습니다</translation></message>
<message><source>{paths} may not be the card's own work alone, so nothing was undone</source><translation>{paths}은(는) 카드만의 작업이 아닐 수 있어 아무것도 되돌리지 않았습니다</translation></message>
<message><source>{path} belongs to another program</source><translation>{path}은(는) 다른 프로그램의 것입니다</translation></message>
<message><source>{path} can no longer be read ({why})</source><translation>{path}을(를) 더 이상 읽을 수 없습니다({why})</translation></message>
<message><source>{path} cannot be both a file and a folder</source><translation>{path}은(는) 파일이면서 폴더일 수 없습니다</translation></message>
<message><source>{path} cannot be made ({why})</source><translation>{path}을(를) 만들 수 없습니다({why})</translation></message>
<message><source>{path} cannot be mounted, as its name has a quote or a line break</source><translation>{path}의 이름에 따옴표나 줄바꿈이 있어 마운트할 수 없습니다</translation></message>
<message><source>{path} cannot be read ({why})</source><translation>{path}을(를) 읽을 수 없습니다({why})</translation></message>
<message><source>{path} cannot be replaced ({why})</source><translation>{path}을(를) 교체할 수 없습니다({why})</translation></message>
<message><source>{path} cannot be restored, as {why}</source><translation>{path}을(를) 복원할 수 없습니다({why})</translation></message>
<message><source>{path} cannot be used ({why})</source><translation>{path}을(를) 사용할 수 없습니다({why})</translation></message>
<message><source>{path} cannot be written</source><translation>{path}에 쓸 수 없습니다</translation></message>
<message><source>{path} cannot be written ({why})</source><translation>{path}에 쓸 수 없습니다({why})</translation></message>
<message><source>{path} changed while the sandbox was being set up</source><translation>샌드박스를 준비하는 동안 {path}이(가) 바뀌었습니다</translation></message>
<message><source>{path} does not exist</source><translation>{path}이(가) 없습니다</translation></message>
<message><source>{path} exists already</source><translation>{path}이(가) 이미 있습니다</translation></message>
<message><source>{path} has changed since, in the same lines; edit this to settle the conflict, or reject it.</source><translation>그사이 {path}의 같은 줄이 바뀌었습니다. 이 제안을 편집해 충돌을 해결하거나 거절하세요.</translation></message>
<message><source>{path} has no checklist</source><translation>{path}에 체크리스트가 없습니다</translation></message>
<message><source>{path} has no column of titles among {names}</source><translation>{path}의 열({names}) 중에 제목 열이 없습니다</translation></message>
<message><source>{path} has no line {line}</source><translation>{path}에는 {line}번째 줄이 없습니다</translation></message>
<message><source>{path} has no lines to comment on</source><translation>{path}에는 댓글을 달 줄이 없습니다</translation></message>
<message><source>{path} has no row with a title under its headings</source><translation>{path}의 머리글 아래에 제목이 있는 행이 없습니다</translation></message>
<message><source>{path} has the same name as another file or folder, but for letter case</source><translation>{path}은(는) 다른 파일이나 폴더와 대소문자만 다릅니다</translation></message>
<message><source>{path} holds a name that is kept for other uses</source><translation>{path}에 예약된 이름이 들어 있습니다</translation></message>
<message><source>{path} holds other programs' sockets, which the sandbox hides</source><translation>{path}에는 샌드박스가 숨기는 다른 프로그램의 소켓이 있습니다</translation></message>
<message><source>{path} holds the app's own files, which the sandbox protects</source><translation>{path}에는 샌드박스가 보호하는 앱 파일이 있습니다</translation></message>
<message><source>{path} is a database</source><translation>{path}은(는) 데이터베이스입니다</translation></message>
<message><source>{path} is a folder</source><translation>{path}은(는) 폴더입니다</translation></message>
<message><source>{path} is a folder, not a file</source><translation>{path}은(는) 파일이 아니라 폴더입니다</translation></message>
<message><source>{path} is a link, and nothing is written through one</source><translation>{path}은(는) 링크이며 링크를 통해서는 쓰지 않습니다</translation></message>
<message><source>{path} is damaged ({cause})</source><translation>{path}이(가) 손상되었습니다({cause})</translation></message>
<message><source>{path} is damaged in the zip</source><translation>zip 안의 {path} 파일이 손상되었습니다</translation></message>
<message><source>{path} is damaged, or is a kind of model that llama.cpp cannot load (see {log})</source><translation>{path} 파일이 손상되었거나 llama.cpp가 불러올 수 없는 종류입니다({log} 참고)</translation></message>
<message><source>{path} is empty</source><translation>{path}이(가) 비어 있습니다</translation></message>
<message><source>{path} is encrypted or packed in an unusual way</source><translation>{path}은(는) 암호화되었거나 특이한 방식으로 압축되었습니다</translation></message>
<message><source>{path} is neither a Trello board nor an export of this app</source><translation>{path}은(는) Trello 보드도, 이 앱에서 내보낸 파일도 아닙니다</translation></message>
<message><source>{path} is neither a file nor a folder</source><translation>{path}은(는) 파일도 폴더도 아닙니다</translation></message>
<message><source>{path} is no longer there</source><translation>{path} 경로가 더 이상 없습니다</translation></message>
<message><source>{path} is not a GGUF model</source><translation>{path}은(는) GGUF 모델이 아닙니다</translation></message>
<message><source>{path} is not a Hermes Agent home</source><translation>{path}은(는) Hermes Agent 홈이 아닙니다</translation></message>
<message><source>{path} is not a file</source><translation>{path}은(는) 파일이 아닙니다</translation></message>
<message><source>{path} is not a folder inside the skills folder</source><translation>{path}은(는) 스킬 폴더 안의 폴더가 아닙니다</translation></message>
<message><source>{path} is not a name that every system allows</source><translation>{path}은(는) 일부 시스템에서 쓸 수 없는 이름입니다</translation></message>
<message><source>{path} is not a path inside the skill</source><translation>{path}은(는) 스킬 안의 경로가 아닙니다</translation></message>
<message><source>{path} is not a whole export ({why})</source><translation>{path}은(는) 온전한 내보내기 파일이 아닙니다({why})</translation></message>
<message><source>{path} is not an ordinary file</source><translation>{path}은(는) 일반 파일이 아닙니다</translation></message>
<message><source>{path} is not in the diff of card {id}</source><translation>{path}은(는) 카드 {id}의 변경 사항에 없습니다</translation></message>
<message><source>{path} is one of this app's own files</source><translation>{path}은(는) 이 앱의 파일입니다</translation></message>
<message><source>{path} is over the limit of 100 MB</source><translation>{path}이(가) 100 MB 한도를 넘습니다</translation></message>
<message><source>{path} is over the limit of 500 characters, or 255 bytes a name</source><translation>{path}이(가) 500자 또는 이름당 255바이트 한도를 넘습니다</translation></message>
<message><source>{path} is over the limit of {columns:,} columns</source><translation>{path}이(가) {columns:,}열 한도를 넘습니다</translation></message>
<message><source>{path} is over the limit of {limit} MB</source><translation>{path}이(가) {limit} MB 한도를 넘습니다</translation></message>
<message><source>{path} is over the limit of {lines:,} lines</source><translation>{path}이(가) {lines:,}줄 한도를 넘습니다</translation></message>
<message><source>{path} is over the limit of {mb} MB a file</source><translation>{path}이(가) 파일당 {mb} MB 한도를 넘습니다</translation></message>
<message><source>{path} is over {limit} MB</source><translation>{path}이(가) {limit} MB를 넘습니다</translation></message>
<message><source>{path} is there already</source><translation>{path}이(가) 이미 있습니다</translation></message>
<message><source>{path} is this app's own data</source><translation>{path}은(는) 이 앱의 데이터입니다</translation></message>
<message><source>{path} was saved meanwhile, so only some of the card's files were written</source><translation>그사이 {path}이(가) 저장되어 카드의 파일 일부만 기록되었습니다</translation></message>
<message><source>{path} was written by a newer Hermes Desktop</source><translation>{path}은(는) 더 새로운 Hermes Desktop에서 작성되었습니다</translation></message>
<message><source>{programs}; install it</source><translation>{programs}. 설치하세요</translation></message>
<message><source>{program} could not be started ({why})</source><translation>{program}을(를) 시작하지 못했습니다({why})</translation></message>
<message><source>{remedy}, or choose another backend</source><translation>{remedy}. 또는 다른 백엔드를 선택하세요</translation></message>
<message><source>{remedy}, then retry</source><translation>{remedy}. 그런 뒤 다시 시도하세요</translation></message>
<message><source>{root} on {name} has over {limit:,} files</source><translation>{name}의 {root}에 파일이 {limit:,}개를 넘습니다</translation></message>
<message><source>{server} answered {status} ({detail})</source><translation>{server}의 응답: {status}({detail})</translation></message>
<message><source>{server} gives this key no quota for {model}</source><translation>{server}이(가) 이 키에 {model}의 할당량을 주지 않습니다</translation></message>
<message><source>{server} has no model “{model}”</source><translation>{server}에 “{model}” 모델이 없습니다</translation></message>
<message><source>{server} is limiting the rate of requests ({detail})</source><translation>{server}에서 요청 속도를 제한하고 있습니다({detail})</translation></message>
<message><source>{server} refused the API key</source><translation>{server}가 API 키를 거부했습니다</translation></message>
<message><source>{server} refused under its content policy ({detail})</source><translation>{server}에서 콘텐츠 정책에 따라 거부했습니다({detail})</translation></message>
<message><source>{server} says that the account is out of credit</source><translation>{server} 계정의 크레딧이 소진되었습니다</translation></message>
<message><source>{server} says that the usage limit is reached</source><translation>{server}의 사용 한도에 도달했습니다</translation></message>
<message><source>{server} wants an API key</source><translation>{server}가 API 키를 요구합니다</translation></message>
<message><source>{server} wants the workspace of this key ({detail})</source><translation>{server}이(가) 이 키의 워크스페이스를 요구합니다({detail})</translation></message>
<message><source>{shell} could not be started in {folder} ({why})</source><translation>{folder}에서 {shell}을(를) 시작하지 못했습니다({why})</translation></message>
<message><source>{sign} was expected</source><translation>{sign}이(가) 와야 함</translation></message>
<message><source>{size:,} MB</source><translation>{size:,} MB</translation></message>
<message><source>{source} cannot be read as a zip</source><translation>{source}을(를) zip으로 읽을 수 없습니다</translation></message>
<message><source>{source} holds no SKILL.md</source><translation>{source}에 SKILL.md 파일이 없습니다</translation></message>
<message><source>{source} holds the unsafe path {path}</source><translation>{source}에 안전하지 않은 경로({path})가 있습니다</translation></message>
<message><source>{source} is over the limit of {most:,} files</source><translation>{source}이(가) 파일 {most:,}개 한도를 넘습니다</translation></message>
<message><source>{source} names no MCP server</source><translation>{source}에 MCP 서버가 없습니다</translation></message>
<message><source>{started}, late: {why}</source><translation>{started}, 지연됨: {why}</translation></message>
<message><source>{time} is in the past</source><translation>{time}은(는) 이미 지났습니다</translation></message>
<message><source>{title} cannot be saved in {path} ({why})</source><translation>{title}을(를) {path}에 저장할 수 없습니다({why})</translation></message>
<message><source>{title} could not be converted ({why})</source><translation>{title}을(를) 변환하지 못했습니다({why})</translation></message>
<message><source>{title} has not been downloaded yet</source><translation>{title} 모델을 아직 다운로드하지 않았습니다</translation></message>
<message><source>{title} needs {needed} GB on the disk of {folder}, which has {free} GB free</source><translation>{title}에는 {folder} 디스크에 {needed} GB가 필요하지만 {free} GB만 남았습니다</translation></message>
<message><source>{toolset} is off for every card</source><translation>{toolset}이(가) 모든 카드에서 꺼져 있습니다</translation></message>
<message><source>{toolset} needs {requirement}</source><translation>{toolset}에는 {requirement}이(가) 필요합니다</translation></message>
<message><source>{url} cannot be fetched ({why})</source><translation>{url}을(를) 가져올 수 없습니다({why})</translation></message>
<message><source>{url} did not come within the limit of {n} seconds</source><translation>{url}을(를) 제한 시간 {n}초 안에 받지 못했습니다</translation></message>
<message><source>{url} is not a git URL</source><translation>{url}은(는) git URL이 아닙니다</translation></message>
<message><source>{used} is spent already</source><translation>이미 {used}을(를) 썼습니다</translation></message>
<message><source>{variable} holds characters that a header cannot have</source><translation>{variable}에 헤더에 쓸 수 없는 문자가 있습니다</translation></message>
<message><source>{variable} holds characters that the header {header} cannot have</source><translation>{variable}에 {header} 헤더에 쓸 수 없는 문자가 있습니다</translation></message>
<message><source>{vendor} needs {keys}</source><translation>{vendor}에는 {keys}이(가) 필요합니다</translation></message>
<message><source>{vendor} refused us ({why})</source><translation>{vendor}에서 접근을 거부했습니다({why})</translation></message>
<message><source>{vendor}'s SDK is not installed</source><translation>{vendor}의 SDK가 설치되어 있지 않습니다</translation></message>
<message><source>{vendor}'s SDK, the extra “{extra}”; {remedy}</source><translation>{vendor}의 SDK인 추가 기능 “{extra}”({remedy})</translation></message>
<message><source>{weekday} {day} {month} {year} at {clock}</source><translation>{year}년 {month} {day}일({weekday}) {clock}</translation></message>
<message><source>{weekday} {day} {month} {year}, {clock}</source><translation>{year}년 {month} {day}일({weekday}) {clock}</translation></message>
<message><source>{where} was not taken: {why}</source><translation>{where} 가져오지 않음: {why}</translation></message>
<message><source>{where}, line {line}: {cause}</source><translation>{where}의 {line}번째 줄: {cause}</translation></message>
<message><source>{which} (if the month has one)</source><translation>{which}(해당 날짜가 있는 달만)</translation></message>
<message><source>{why}, so its next step could destroy files for good</source><translation>{why}. 다음 단계에서 파일이 영구히 사라질 수 있습니다</translation></message>
<message><source>“Comes after” takes card numbers</source><translation>“선행 카드”에는 카드 번호가 들어가야 합니다</translation></message>
<message><source>“{address}” is not a web address</source><translation>“{address}”은(는) 웹 주소가 아닙니다</translation></message>
<message><source>“{hub}” is not a web address</source><translation>“{hub}”은(는) 웹 주소가 아닙니다</translation></message>
<message><source>“{image}” is not the name of an image</source><translation>“{image}”은(는) 이미지 이름이 아닙니다</translation></message>
<message><source>“{key}” is there twice</source><translation>“{key}”이(가) 두 번 있습니다</translation></message>
<message><source>“{line}” rests on text that was only read, not on anything that was run or that you said. It comes from: {step}</source><translation>“{line}”은(는) 실행 결과나 사용자의 말이 아니라 읽기만 한 텍스트에 근거합니다. 출처: {step}</translation></message>
<message><source>“{name}” cannot become “{target}”</source><translation>“{name}”을(를) “{target}”(으)로 지정할 수 없습니다</translation></message>
<message><source>“{name}” is not a status</source><translation>“{name}”은(는) 상태가 아닙니다</translation></message>
<message><source>“{name}” is not an encoding</source><translation>“{name}”은(는) 인코딩이 아닙니다</translation></message>
<message><source>“{name}” under {setting} is not a toolset</source><translation>{setting} 아래의 “{name}”은(는) 도구 모음이 아닙니다</translation></message>
<message><source>“{path}” is not a path inside the folder</source><translation>“{path}”은(는) 폴더 안의 경로가 아닙니다</translation></message>
<message><source>“{source}” is not a folder, a zip, a SKILL.md or a git URL</source><translation>“{source}”은(는) 폴더, zip, SKILL.md 또는 git URL이 아닙니다</translation></message>
<message><source>“{title}” cannot be imported. {error}</source><translation>“{title}”을(를) 가져올 수 없습니다. {error}</translation></message>
<message><source>“{typed}” is not</source><translation>“{typed}”은(는) 그렇지 않습니다</translation></message>
<message><source>“{typed}” is not HOST or HOST:PORT</source><translation>“{typed}”은(는) HOST 또는 HOST:PORT 형식이 아닙니다</translation></message>
<message><source>“{typed}” is not a due date</source><translation>“{typed}”은(는) 마감일이 아닙니다</translation></message>
<message><source>“{typed}” is not a priority</source><translation>“{typed}”은(는) 우선순위가 아닙니다</translation></message>
<message><source>“{typed}” is not a setting</source><translation>“{typed}”은(는) 설정이 아닙니다</translation></message>
<message><source>“{typed}” under {setting} is not a {kind}</source><translation>{setting} 아래의 “{typed}”은(는) {kind}이(가) 아닙니다</translation></message>
<message><source>“{value}” could be {one} or {other}</source><translation>“{value}”은(는) {one}일 수도 {other}일 수도 있습니다</translation></message>
<message><source>“{value}” is not</source><translation>“{value}”은(는) 그렇지 않습니다</translation></message>
</context>
<context><name>window</name>
<message><source> and more</source><translation> 등</translation></message>
<message><source>#{card} is similar, and comes next</source><translation>#{card}도 같은 주제이며 다음 차례입니다</translation></message>
<message><source>#{copy} is a copy of #{id}.</source><translation>#{id} 카드를 복제했습니다: #{copy}</translation></message>
<message><source>#{id} was not accepted. {why}</source><translation>#{id} 카드가 수락되지 않았습니다. {why}</translation></message>
<message><source>#{id} was not reverted. {why}</source><translation>#{id}을(를) 되돌리지 못했습니다. {why}</translation></message>
<message><source>+ New board</source><translation>+ 새 보드</translation></message>
<message><source>10 million, if the price is unknown</source><translation>가격을 모르면 1천만</translation></message>
<message><source>4; 1 on the built-in model</source><translation>4개, 내장 모델은 1개</translation></message>
<message><source>50 million, if the price is unknown</source><translation>가격을 모르면 5천만</translation></message>
<message><source>A Hermes Agent home, a Trello board, a CSV or TSV file, a Markdown checklist, or an export of this app. The source is not changed, and nothing is started.</source><translation>Hermes Agent 홈, Trello 보드, CSV·TSV 파일, Markdown 체크리스트, 이 앱에서 내보낸 파일을 가져옵니다. 원본은 바뀌지 않고 아무것도 시작되지 않습니다.</translation></message>
<message><source>A card gets a toolset only if it is on for all cards, for where the card was created, and for its profile.</source><translation>도구 모음은 모든 카드, 카드를 만든 곳, 카드의 프로필에서 모두 켜져 있어야 사용할 수 있습니다.</translation></message>
<message><source>A card has failed</source><translation>카드가 실패했을 때</translation></message>
<message><source>A card is ready for review</source><translation>카드가 검토를 기다릴 때</translation></message>
<message><source>A card needs you</source><translation>카드에 확인이 필요할 때</translation></message>
<message><source>A coding agent that you have installed can work cards in place of Hermes. Choose it on a card, a board or a profile. Add any other that speaks the Agent Client Protocol under “agents” in config.yaml.</source><translation>설치해 둔 코딩 에이전트가 Hermes 대신 카드를 작업할 수 있습니다. 카드, 보드 또는 프로필에서 선택하세요. Agent Client Protocol을 쓰는 다른 에이전트는 config.yaml의 “agents” 아래에 추가하세요.</translation></message>
<message><source>A file or a folder</source><translation>파일 또는 폴더</translation></message>
<message><source>A git URL, a folder or a zip</source><translation>git URL, 폴더 또는 zip</translation></message>
<message><source>A key goes to the system's keyring, or else to a private file. It is never shown again.</source><translation>키는 시스템 키링이나 비공개 파일에 저장되며 다시 표시되지 않습니다.</translation></message>
<message><source>A model</source><translation>모델</translation></message>
<message><source>A model does the work on your cards. The built-in one needs no account.</source><translation>카드의 작업은 모델이 수행합니다. 내장 모델은 계정이 필요 없습니다.</translation></message>
<message><source>A model judged {count} card, beside what you accepted. That is weaker evidence than a check.</source><translation>모델이 카드 {count}개를 수락한 결과와 비교해 판정했습니다. 검사보다 약한 근거입니다.</translation></message>
<message><source>A model judged {count} cards, beside what you accepted. That is weaker evidence than a check.</source><translation>모델이 카드 {count}개를 수락한 결과와 비교해 판정했습니다. 검사보다 약한 근거입니다.</translation></message>
<message><source>A name or an address, or a host from ~/.ssh/config.</source><translation>이름이나 주소, 또는 ~/.ssh/config의 호스트입니다.</translation></message>
<message><source>A new card gets the same task and a copy of its own. You then compare the results, and accept one.</source><translation>새 카드가 같은 작업을 자체 사본에서 수행합니다. 그런 다음 결과를 비교해 하나를 수락하세요.</translation></message>
<message><source>A new chat begins.</source><translation>새 채팅을 시작합니다.</translation></message>
<message><source>A new folder of its own</source><translation>전용 새 폴더</translation></message>
<message><source>A profile sets the model, tools and instructions for a board or a card.</source><translation>프로필은 보드나 카드의 모델, 도구, 지침을 정합니다.</translation></message>
<message><source>A program</source><translation>프로그램</translation></message>
<message><source>A rule</source><translation>규칙</translation></message>
<message><source>A server gives cards more tools. It runs with your permissions, outside the sandbox.</source><translation>서버는 카드에 도구를 더해 줍니다. 샌드박스 밖에서 사용자 권한으로 실행됩니다.</translation></message>
<message><source>A service or a server</source><translation>서비스 또는 서버</translation></message>
<message><source>A skill or a memory waits for your decision.</source><translation>스킬이나 기억이 결정을 기다립니다.</translation></message>
<message><source>A skill tells the agent what to do. Install only those that you trust.</source><translation>스킬은 에이전트에게 할 일을 지시합니다. 신뢰하는 스킬만 설치하세요.</translation></message>
<message><source>A skill tells the agent what to do. Those that you allow go to the cards of their own repository.</source><translation>스킬은 에이전트에게 할 일을 알려 줍니다. 허용한 스킬은 그 저장소의 카드에만 제공됩니다.</translation></message>
<message><source>A stronger model writes better ones. It also judges replays of cards that have no check.</source><translation>더 강한 모델이 더 잘 씁니다. 검사가 없는 카드의 재실행도 이 모델이 판정합니다.</translation></message>
<message><source>A subagent needs you</source><translation>하위 에이전트에 확인이 필요합니다</translation></message>
<message><source>A trial on other cards would cost about {amount}. With a daily budget, trials run while the board is idle.</source><translation>다른 카드로 시험하면 약 {amount} 정도 듭니다. 하루 예산을 정하면 보드가 한가할 때 시험이 실행됩니다.</translation></message>
<message><source>A verdict needs {margin} past cards that the skill is for, other than its own.</source><translation>판정하려면 이 스킬의 출처가 아닌 관련 카드가 {margin}개 필요합니다.</translation></message>
<message><source>A week is 168.</source><translation>일주일은 168시간입니다.</translation></message>
<message><source>API address</source><translation>API 주소</translation></message>
<message><source>API key</source><translation>API 키</translation></message>
<message><source>API key, unless one is saved</source><translation>API 키(저장된 키가 없는 경우)</translation></message>
<message><source>About you, for all boards</source><translation>나에 관한 것, 모든 보드용</translation></message>
<message><source>Accept</source><translation>수락</translation></message>
<message><source>Accept #{id}</source><translation>#{id} 수락</translation></message>
<message><source>Accept #{id} anyway</source><translation>#{id} 그래도 수락</translation></message>
<message><source>Accept anyway</source><translation>그래도 수락</translation></message>
<message><source>Accept anyway…</source><translation>그래도 수락…</translation></message>
<message><source>Accept its results without my review</source><translation>내 검토 없이 결과 수락</translation></message>
<message><source>Accept with changes…</source><translation>고쳐서 수락…</translation></message>
<message><source>Accept, allow or retry</source><translation>수락, 허용 또는 재시도</translation></message>
<message><source>Accepted #{id}.</source><translation>#{id}을(를) 수락했습니다.</translation></message>
<message><source>Accepted after changes</source><translation>수정 후 수락</translation></message>
<message><source>Accepted by a rule of yours</source><translation>내 규칙에 따라 수락됨</translation></message>
<message><source>Accepted first time</source><translation>한 번에 수락</translation></message>
<message><source>Accepted first time, by week</source><translation>한 번에 수락, 주별</translation></message>
<message><source>Accepting runs the check again, on fresh dependencies.</source><translation>수락하면 새 의존성으로 검사를 다시 실행합니다.</translation></message>
<message><source>Accepts its results</source><translation>결과 자동 수락</translation></message>
<message><source>Activity</source><translation>활동</translation></message>
<message><source>Add</source><translation>추가</translation></message>
<message><source>Add a card</source><translation>카드 추가</translation></message>
<message><source>Add a card to {board}</source><translation>{board}에 카드 추가</translation></message>
<message><source>Add a card…</source><translation>카드 추가…</translation></message>
<message><source>Add a comment. The agent reads it if the card runs again.</source><translation>댓글을 남기세요. 카드가 다시 실행되면 에이전트가 읽습니다.</translation></message>
<message><source>Add a memory: {title}</source><translation>기억 추가: {title}</translation></message>
<message><source>Add a server</source><translation>서버 추가</translation></message>
<message><source>Add a short fact, and press Enter</source><translation>짧은 사실을 입력하고 Enter를 누르세요</translation></message>
<message><source>Add and start</source><translation>추가하고 시작</translation></message>
<message><source>Add to Backlog</source><translation>백로그에 추가</translation></message>
<message><source>Added #{id} to Backlog: {title}</source><translation>#{id}을(를) 백로그에 추가했습니다: {title}</translation></message>
<message><source>Added #{id} to {column}.</source><translation>{column}에 #{id} 카드를 추가했습니다.</translation></message>
<message><source>Added #{id}.</source><translation>#{id} 카드를 추가했습니다.</translation></message>
<message><source>Added your comment to #{id}.</source><translation>#{id} 카드에 댓글을 남겼습니다.</translation></message>
<message><source>Address</source><translation>주소</translation></message>
<message><source>Addresses of search services</source><translation>검색 서비스 주소</translation></message>
<message><source>After</source><translation>선행 카드</translation></message>
<message><source>After {cards}</source><translation>선행: {cards}</translation></message>
<message><source>After · {size}</source><translation>변경 후 · {size}</translation></message>
<message><source>Agent</source><translation>에이전트</translation></message>
<message><source>Agents</source><translation>에이전트</translation></message>
<message><source>All boards</source><translation>모든 보드</translation></message>
<message><source>All cards</source><translation>모든 카드</translation></message>
<message><source>All changes</source><translation>모든 변경 사항</translation></message>
<message><source>All that are on have what they need.</source><translation>켜져 있는 도구는 모두 준비되었습니다.</translation></message>
<message><source>Allow</source><translation>허용</translation></message>
<message><source>Allow all</source><translation>모두 허용</translation></message>
<message><source>Allow once</source><translation>한 번 허용</translation></message>
<message><source>Allow {amount} a day</source><translation>하루 {amount} 허용</translation></message>
<message><source>Allowed hosts</source><translation>허용할 호스트</translation></message>
<message><source>Already here</source><translation>이미 있음</translation></message>
<message><source>Also copy {count} key</source><translation>키 {count}개도 복사</translation></message>
<message><source>Also copy {count} keys</source><translation>키 {count}개도 복사</translation></message>
<message><source>Alternative to {cards}</source><translation>{cards}의 대안</translation></message>
<message><source>Always</source><translation>항상</translation></message>
<message><source>Always allow</source><translation>항상 허용</translation></message>
<message><source>Always allowed</source><translation>항상 허용</translation></message>
<message><source>Always allowed outside the sandbox:</source><translation>샌드박스 밖에서 항상 허용:</translation></message>
<message><source>Always allows: {action}</source><translation>항상 허용: {action}</translation></message>
<message><source>Always for this board</source><translation>이 보드에서 항상 허용</translation></message>
<message><source>An address, such as http://127.0.0.1:8080/v1.</source><translation>http://127.0.0.1:8080/v1 같은 주소입니다.</translation></message>
<message><source>An answer</source><translation>답변</translation></message>
<message><source>An image's address, a file or a folder.</source><translation>이미지 주소, 파일 또는 폴더입니다.</translation></message>
<message><source>Answer</source><translation>답변</translation></message>
<message><source>Answer with that choice</source><translation>해당 선택지로 답하기</translation></message>
<message><source>Answered without editing your files</source><translation>파일을 수정하지 않고 답했습니다</translation></message>
<message><source>Answer…</source><translation>답변…</translation></message>
<message><source>Any OpenAI-compatible server</source><translation>모든 OpenAI 호환 서버</translation></message>
<message><source>Any due date</source><translation>모든 마감일</translation></message>
<message><source>Any kind</source><translation>모든 종류</translation></message>
<message><source>Any label</source><translation>모든 라벨</translation></message>
<message><source>Any priority</source><translation>모든 우선순위</translation></message>
<message><source>Any public host</source><translation>모든 공개 호스트</translation></message>
<message><source>Anything that the agent should know, in Markdown. Type @ to name a file.</source><translation>에이전트가 알아야 할 내용을 마크다운으로 적으세요. @를 입력하면 파일을 고를 수 있습니다.</translation></message>
<message><source>App</source><translation>앱</translation></message>
<message><source>Appearance</source><translation>모양</translation></message>
<message><source>Applied</source><translation>적용됨</translation></message>
<message><source>Apply to folder</source><translation>폴더에 적용</translation></message>
<message><source>Approve</source><translation>승인</translation></message>
<message><source>Approved #{id}.</source><translation>#{id} 카드를 승인했습니다.</translation></message>
<message><source>Apptainer image</source><translation>Apptainer 이미지</translation></message>
<message><source>Arabic</source><translation>아랍 문자</translation></message>
<message><source>Archive</source><translation>보관</translation></message>
<message><source>Archived</source><translation>보관됨</translation></message>
<message><source>Archived #{id}.</source><translation>#{id} 카드를 보관했습니다.</translation></message>
<message><source>Archived, if ticked or dated</source><translation>체크나 날짜가 있으면 보관</translation></message>
<message><source>Arguments</source><translation>인수</translation></message>
<message><source>As in your app's redirect URI.</source><translation>앱의 리디렉션 URI와 같아야 합니다.</translation></message>
<message><source>As in ~/.ssh/config</source><translation>~/.ssh/config에 따름</translation></message>
<message><source>As the service names it.</source><translation>서비스에서 쓰는 이름입니다.</translation></message>
<message><source>Ask before changing a memory</source><translation>기억을 바꾸기 전에 묻기</translation></message>
<message><source>Ask before changing a skill</source><translation>스킬을 바꾸기 전에 묻기</translation></message>
<message><source>Ask for changes</source><translation>수정 요청</translation></message>
<message><source>Ask me before a memory changes</source><translation>기억을 바꾸기 전에 묻기</translation></message>
<message><source>Ask me before a skill changes</source><translation>스킬을 바꾸기 전에 묻기</translation></message>
<message><source>Ask something, or say what to do. /help lists the commands.</source><translation>질문하거나 할 일을 말하세요. /help는 명령을 보여 줍니다.</translation></message>
<message><source>Asking the model for a tool call…</source><translation>모델에 도구 호출을 요청하는 중…</translation></message>
<message><source>Asking the server…</source><translation>서버에 요청하는 중…</translation></message>
<message><source>Asks</source><translation>질문</translation></message>
<message><source>At intervals</source><translation>일정 간격</translation></message>
<message><source>Attach files</source><translation>파일 첨부</translation></message>
<message><source>Attach files…</source><translation>파일 첨부…</translation></message>
<message><source>Attach from the clipboard</source><translation>복사한 내용 첨부</translation></message>
<message><source>Attached the picture to #{id}.</source><translation>#{id}에 그림을 첨부했습니다.</translation></message>
<message><source>Attached {count} files to #{id}.</source><translation>#{id}에 파일 {count}개를 첨부했습니다.</translation></message>
<message><source>Attached {name}</source><translation>{name} 첨부함</translation></message>
<message><source>Attached {name} to #{id}.</source><translation>#{id}에 {name} 파일을 첨부했습니다.</translation></message>
<message><source>Attachments</source><translation>첨부 파일</translation></message>
<message><source>Authorization server</source><translation>인증 서버</translation></message>
<message><source>Automatic</source><translation>자동</translation></message>
<message><source>Automatic is the sandbox. Where that cannot start, a card asks first.</source><translation>자동은 샌드박스입니다. 샌드박스를 시작할 수 없으면 카드가 먼저 묻습니다.</translation></message>
<message><source>Awaits your approval</source><translation>승인 대기 중</translation></message>
<message><source>Awaits your review</source><translation>검토 대기 중</translation></message>
<message><source>Back to #{id}</source><translation>#{id} 카드로 돌아가기</translation></message>
<message><source>Back to the board</source><translation>보드로 돌아가기</translation></message>
<message><source>Back to the result</source><translation>결과로 돌아가기</translation></message>
<message><source>Back up now</source><translation>지금 백업</translation></message>
<message><source>Backend</source><translation>백엔드</translation></message>
<message><source>Backends</source><translation>백엔드</translation></message>
<message><source>Backlog</source><translation>백로그</translation></message>
<message><source>Backlog, with a label</source><translation>백로그(라벨 추가)</translation></message>
<message><source>Backups</source><translation>백업</translation></message>
<message><source>Baltic</source><translation>발트어</translation></message>
<message><source>Base branch</source><translation>기준 브랜치</translation></message>
<message><source>Before · {size}</source><translation>변경 전 · {size}</translation></message>
<message><source>Binary, or too large to compare</source><translation>바이너리이거나 너무 커서 비교할 수 없습니다</translation></message>
<message><source>Blocked by</source><translation>선행 작업</translation></message>
<message><source>Blocking an agent</source><translation>에이전트가 기다리는 중</translation></message>
<message><source>Blocks</source><translation>후속 작업</translation></message>
<message><source>Board</source><translation>보드</translation></message>
<message><source>Board default</source><translation>보드 기본값</translation></message>
<message><source>Board settings</source><translation>보드 설정</translation></message>
<message><source>Board settings…</source><translation>보드 설정…</translation></message>
<message><source>Boards</source><translation>보드</translation></message>
<message><source>Branch: {name}</source><translation>브랜치: {name}</translation></message>
<message><source>Brave address</source><translation>Brave 주소</translation></message>
<message><source>Break down</source><translation>작업 나누기</translation></message>
<message><source>Browse through the gateway</source><translation>게이트웨이로 웹 탐색</translation></message>
<message><source>Browser</source><translation>브라우저</translation></message>
<message><source>Budget</source><translation>예산</translation></message>
<message><source>Budgets</source><translation>예산</translation></message>
<message><source>Built-in model</source><translation>내장 모델</translation></message>
<message><source>By the cron rule {rule}</source><translation>cron 규칙 {rule}</translation></message>
<message><source>By the day that they reached Done</source><translation>완료된 날짜 기준</translation></message>
<message><source>By the kind of failure</source><translation>실패 유형에 따름</translation></message>
<message><source>By week of your review. ▲ marks a new or changed skill</source><translation>검토한 주 기준. ▲는 새로 생기거나 바뀐 스킬</translation></message>
<message><source>CSV (*.csv)</source><translation>CSV (*.csv)</translation></message>
<message><source>Cache hits</source><translation>캐시 적중률</translation></message>
<message><source>Calendar</source><translation>달력</translation></message>
<message><source>Cancel</source><translation>취소</translation></message>
<message><source>Card</source><translation>카드</translation></message>
<message><source>Card above</source><translation>위 카드</translation></message>
<message><source>Card below</source><translation>아래 카드</translation></message>
<message><source>Card budget in dollars</source><translation>카드 예산(달러)</translation></message>
<message><source>Card budget in tokens</source><translation>카드 예산(토큰)</translation></message>
<message><source>Cards</source><translation>카드</translation></message>
<message><source>Cards and schedules keep running in the tray. To stop them, choose Quit in its menu.</source><translation>카드와 일정은 트레이에서 계속 실행됩니다. 멈추려면 트레이 메뉴에서 종료를 선택하세요.</translation></message>
<message><source>Cards at once</source><translation>동시 실행 카드 수</translation></message>
<message><source>Cards do as well without it: {counts}</source><translation>없어도 카드가 잘됩니다: {counts}</translation></message>
<message><source>Cards finished</source><translation>완료한 카드</translation></message>
<message><source>Cards no longer get that memory.</source><translation>이제 카드에 이 내용을 알리지 않습니다.</translation></message>
<message><source>Cards wait until there is one.</source><translation>모델을 선택할 때까지 카드는 대기합니다.</translation></message>
<message><source>Cards work on copies. The folder changes only when you accept a result.</source><translation>카드는 사본에서 작업합니다. 폴더는 결과를 수락할 때만 바뀝니다.</translation></message>
<message><source>Central European</source><translation>중앙 유럽어</translation></message>
<message><source>Change it only for a proxy or a server of your own.</source><translation>프록시나 자체 서버를 쓸 때만 바꾸세요.</translation></message>
<message><source>Changed</source><translation>변경됨</translation></message>
<message><source>Changed no files</source><translation>변경한 파일 없음</translation></message>
<message><source>Changes</source><translation>변경 사항</translation></message>
<message><source>Changes {count}</source><translation>변경 사항 {count}</translation></message>
<message><source>Chat</source><translation>채팅</translation></message>
<message><source>Chats</source><translation>채팅 목록</translation></message>
<message><source>Check</source><translation>검사</translation></message>
<message><source>Check again</source><translation>다시 확인</translation></message>
<message><source>Check everything</source><translation>모두 점검</translation></message>
<message><source>Check failed</source><translation>검사 실패</translation></message>
<message><source>Check passed</source><translation>검사 통과</translation></message>
<message><source>Check passed only in its own copy: {check}</source><translation>자기 사본에서만 검사 통과: {check}</translation></message>
<message><source>Check passed: {check}</source><translation>검사 통과: {check}</translation></message>
<message><source>Check that its cards must pass</source><translation>카드가 통과해야 하는 검사</translation></message>
<message><source>Check: {command}</source><translation>검사: {command}</translation></message>
<message><source>Checks</source><translation>점검</translation></message>
<message><source>Choose a folder</source><translation>폴더 선택</translation></message>
<message><source>Choose a folder…</source><translation>폴더 선택…</translation></message>
<message><source>Choose a model</source><translation>모델 선택</translation></message>
<message><source>Choose a model…</source><translation>모델 선택…</translation></message>
<message><source>Choose a skill</source><translation>스킬 선택</translation></message>
<message><source>Choose a smaller folder</source><translation>더 작은 폴더 선택</translation></message>
<message><source>Choose an item.</source><translation>항목을 선택하세요.</translation></message>
<message><source>Choose model</source><translation>모델 선택</translation></message>
<message><source>Choose or type a name</source><translation>이름을 선택하거나 입력하세요</translation></message>
<message><source>Choose {setting}</source><translation>{setting} 선택</translation></message>
<message><source>Choose…</source><translation>선택…</translation></message>
<message><source>Chromium or Chrome</source><translation>Chromium 또는 Chrome</translation></message>
<message><source>Clear</source><translation>지우기</translation></message>
<message><source>Clear the filter</source><translation>필터 지우기</translation></message>
<message><source>Click a line number to comment.</source><translation>줄 번호를 클릭해 댓글을 다세요.</translation></message>
<message><source>Client ID</source><translation>클라이언트 ID</translation></message>
<message><source>Client secret</source><translation>클라이언트 시크릿</translation></message>
<message><source>Close</source><translation>닫기</translation></message>
<message><source>Close the card</source><translation>카드 닫기</translation></message>
<message><source>Closing the window leaves the app running, where there is a tray.</source><translation>트레이가 있으면 창을 닫아도 앱이 계속 실행됩니다.</translation></message>
<message><source>Cloud sandboxes</source><translation>클라우드 샌드박스</translation></message>
<message><source>Collapse</source><translation>접기</translation></message>
<message><source>Collapse this column</source><translation>이 열 접기</translation></message>
<message><source>Collapse {column}</source><translation>{column} 접기</translation></message>
<message><source>Column to the left</source><translation>왼쪽 열</translation></message>
<message><source>Column to the right</source><translation>오른쪽 열</translation></message>
<message><source>Columns</source><translation>열</translation></message>
<message><source>Comes after</source><translation>선행 카드</translation></message>
<message><source>Command</source><translation>명령</translation></message>
<message><source>Command line</source><translation>명령줄</translation></message>
<message><source>Command or address</source><translation>명령 또는 주소</translation></message>
<message><source>Command timeout in seconds</source><translation>명령 제한 시간(초)</translation></message>
<message><source>Commands are not isolated, as {cause}; {remedy}.</source><translation>명령이 격리되지 않습니다({cause}). {remedy}.</translation></message>
<message><source>Commands get its PATH and toolchain variables.</source><translation>명령이 셸의 PATH와 도구 변수를 받습니다.</translation></message>
<message><source>Commands may use the network</source><translation>명령의 네트워크 사용 허용</translation></message>
<message><source>Comment</source><translation>댓글</translation></message>
<message><source>Comment on this line</source><translation>이 줄에 댓글 달기</translation></message>
<message><source>Comment or answer</source><translation>댓글 또는 답변</translation></message>
<message><source>Comments</source><translation>댓글</translation></message>
<message><source>Commit message</source><translation>커밋 메시지</translation></message>
<message><source>Compare</source><translation>비교</translation></message>
<message><source>Compare attempts</source><translation>시도 비교</translation></message>
<message><source>Comparing…</source><translation>비교 중…</translation></message>
<message><source>Conflict in {files}</source><translation>충돌: {files}</translation></message>
<message><source>Conflict: {reason}</source><translation>충돌: {reason}</translation></message>
<message><source>Connected to: {hosts}</source><translation>접속한 호스트: {hosts}</translation></message>
<message><source>Connecting…</source><translation>연결 중…</translation></message>
<message><source>Container image</source><translation>컨테이너 이미지</translation></message>
<message><source>Containers</source><translation>컨테이너</translation></message>
<message><source>Context window</source><translation>컨텍스트 크기</translation></message>
<message><source>Continue</source><translation>계속</translation></message>
<message><source>Continue with ChatGPT</source><translation>ChatGPT로 계속하기</translation></message>
<message><source>Continue without it</source><translation>없이 계속</translation></message>
<message><source>Continue without undo</source><translation>되돌리기 없이 계속</translation></message>
<message><source>Conversation search</source><translation>대화 검색</translation></message>
<message><source>Conversations</source><translation>대화</translation></message>
<message><source>Copied the result.</source><translation>결과를 복사했습니다.</translation></message>
<message><source>Copied {name}.</source><translation>{name} 내용을 복사했습니다.</translation></message>
<message><source>Copied. Paste it into a browser on this computer.</source><translation>복사했습니다. 이 컴퓨터의 브라우저에 붙여 넣으세요.</translation></message>
<message><source>Copy</source><translation>복사</translation></message>
<message><source>Copy it anyway</source><translation>그래도 복사</translation></message>
<message><source>Copy link</source><translation>링크 복사</translation></message>
<message><source>Copy the command</source><translation>명령 복사</translation></message>
<message><source>Copy the file's path</source><translation>파일 경로 복사</translation></message>
<message><source>Copy the report</source><translation>보고서 복사</translation></message>
<message><source>Cost</source><translation>비용</translation></message>
<message><source>Cost by board</source><translation>보드별 비용</translation></message>
<message><source>Cost by day</source><translation>일별 비용</translation></message>
<message><source>Cost by model</source><translation>모델별 비용</translation></message>
<message><source>Cost of a card</source><translation>카드당 비용</translation></message>
<message><source>Cost of reflection</source><translation>회고 비용</translation></message>
<message><source>Cost of work and learning</source><translation>작업 및 학습 비용</translation></message>
<message><source>Could not finish</source><translation>끝내지 못함</translation></message>
<message><source>Counted from its last use.</source><translation>마지막 사용 시점부터 셉니다.</translation></message>
<message><source>Counted from the skill's last use.</source><translation>스킬을 마지막으로 사용한 시점부터 셉니다.</translation></message>
<message><source>Create board</source><translation>보드 만들기</translation></message>
<message><source>Created</source><translation>만든 날짜</translation></message>
<message><source>Credential files that commands may read</source><translation>읽을 수 있는 자격 증명 파일</translation></message>
<message><source>Ctrl+1, 2… answer</source><translation>Ctrl+1, 2… 답하기</translation></message>
<message><source>Ctrl+Enter accept</source><translation>Ctrl+Enter 수락</translation></message>
<message><source>Ctrl+Enter allow</source><translation>Ctrl+Enter 허용</translation></message>
<message><source>Ctrl+Enter go on</source><translation>Ctrl+Enter 계속</translation></message>
<message><source>Ctrl+Enter send your comments</source><translation>Ctrl+Enter 댓글 보내기</translation></message>
<message><source>Ctrl+R deny</source><translation>Ctrl+R 거부</translation></message>
<message><source>Ctrl+R reject</source><translation>Ctrl+R 거절</translation></message>
<message><source>Curator</source><translation>큐레이터</translation></message>
<message><source>Cyrillic</source><translation>키릴 문자</translation></message>
<message><source>Daily backups to keep</source><translation>보관할 일일 백업 수</translation></message>
<message><source>Daily budget for trials in dollars</source><translation>시험의 하루 예산(달러)</translation></message>
<message><source>Daily budget in dollars</source><translation>일일 예산(달러)</translation></message>
<message><source>Daily budget in tokens</source><translation>일일 예산(토큰)</translation></message>
<message><source>Dark</source><translation>어둡게</translation></message>
<message><source>Data</source><translation>데이터</translation></message>
<message><source>Date created</source><translation>만든 날짜</translation></message>
<message><source>Date updated</source><translation>수정한 날짜</translation></message>
<message><source>Dates</source><translation>날짜</translation></message>
<message><source>Dates: as the file suggests</source><translation>날짜: 파일에 맞게</translation></message>
<message><source>Dates: day first</source><translation>날짜: 일이 먼저</translation></message>
<message><source>Dates: month first</source><translation>날짜: 월이 먼저</translation></message>
<message><source>Days to keep checkpoints and copies</source><translation>체크포인트와 사본 보관 일수</translation></message>
<message><source>Days until a skill is stale</source><translation>오래됨으로 표시할 때까지의 일수</translation></message>
<message><source>Days until archiving is proposed</source><translation>보관을 제안할 때까지의 일수</translation></message>
<message><source>Daytona image</source><translation>Daytona 이미지</translation></message>
<message><source>Decline</source><translation>거절</translation></message>
<message><source>Decline all</source><translation>모두 거절</translation></message>
<message><source>Default</source><translation>기본값</translation></message>
<message><source>Default from Limits</source><translation>한도 설정에 따름</translation></message>
<message><source>Default, or such as: ollama qwen3:8b</source><translation>선택한 모델. 또는 ollama qwen3:8b 형식</translation></message>
<message><source>Default: {value}</source><translation>기본값: {value}</translation></message>
<message><source>Delete</source><translation>삭제</translation></message>
<message><source>Delete #{id} permanently? {title}</source><translation>#{id}을(를) 영구 삭제할까요? {title}</translation></message>
<message><source>Delete permanently</source><translation>영구 삭제</translation></message>
<message><source>Delete permanently…</source><translation>영구 삭제…</translation></message>
<message><source>Delete profile</source><translation>프로필 삭제</translation></message>
<message><source>Delete the profile “{name}”?</source><translation>“{name}” 프로필을 삭제할까요?</translation></message>
<message><source>Deleted permanently.</source><translation>영구 삭제했습니다.</translation></message>
<message><source>Deleted the draft.</source><translation>초안을 삭제했습니다.</translation></message>
<message><source>Delete…</source><translation>삭제…</translation></message>
<message><source>Deny</source><translation>거부</translation></message>
<message><source>Description</source><translation>설명</translation></message>
<message><source>Desktop control</source><translation>데스크톱 제어</translation></message>
<message><source>Destinations</source><translation>받는 곳</translation></message>
<message><source>Details</source><translation>세부 정보</translation></message>
<message><source>Details…</source><translation>자세히…</translation></message>
<message><source>Diff</source><translation>변경 내용</translation></message>
<message><source>Discard</source><translation>버리기</translation></message>
<message><source>Disk space</source><translation>디스크 공간</translation></message>
<message><source>Dismiss</source><translation>닫기</translation></message>
<message><source>Docker image</source><translation>Docker 이미지</translation></message>
<message><source>Does not exist: {files}</source><translation>존재하지 않음: {files}</translation></message>
<message><source>Dollars</source><translation>달러</translation></message>
<message><source>Done</source><translation>완료</translation></message>
<message><source>Done, and reported to its parent</source><translation>완료하고 상위 카드에 보고함</translation></message>
<message><source>Done, if ticked or dated</source><translation>체크나 날짜가 있으면 완료</translation></message>
<message><source>Download</source><translation>다운로드</translation></message>
<message><source>Download {size} and use it</source><translation>{size} 다운로드 후 사용</translation></message>
<message><source>Downloaded.</source><translation>다운로드했습니다.</translation></message>
<message><source>Downloads {size} from {host}, once.</source><translation>{host}에서 {size}를 한 번 다운로드합니다.</translation></message>
<message><source>Draft, on line {number}</source><translation>초안, {number}번째 줄</translation></message>
<message><source>Draft, on old line {number}</source><translation>초안, 변경 전 {number}번째 줄</translation></message>
<message><source>Draft, on {path}, line {number}</source><translation>초안, {path} {number}번째 줄</translation></message>
<message><source>Drag a card here, and the agent starts on it.</source><translation>카드를 여기로 끌어오면 에이전트가 시작합니다.</translation></message>
<message><source>Drag a result to Done to accept it.</source><translation>결과를 완료로 끌어 수락하세요.</translation></message>
<message><source>DuckDuckGo address</source><translation>DuckDuckGo 주소</translation></message>
<message><source>Due</source><translation>마감일</translation></message>
<message><source>Due by today</source><translation>오늘까지 마감</translation></message>
<message><source>Due date</source><translation>마감일</translation></message>
<message><source>Due today</source><translation>오늘 마감</translation></message>
<message><source>Due tomorrow</source><translation>내일 마감</translation></message>
<message><source>Due within a week</source><translation>일주일 내 마감</translation></message>
<message><source>Due {day}</source><translation>{day} 마감</translation></message>
<message><source>Duplicate</source><translation>복제</translation></message>
<message><source>Each card gets a folder of its own</source><translation>카드마다 전용 폴더 사용</translation></message>
<message><source>Each card works on its own copy of the folder</source><translation>카드마다 폴더의 자체 사본에서 작업</translation></message>
<message><source>Edit</source><translation>편집</translation></message>
<message><source>Edit labels</source><translation>라벨 편집</translation></message>
<message><source>Edit {name}</source><translation>{name} 편집</translation></message>
<message><source>Edited #{id}.</source><translation>#{id} 카드를 편집했습니다.</translation></message>
<message><source>Edited {count} card.</source><translation>카드 {count}개를 편집했습니다.</translation></message>
<message><source>Edited {count} cards.</source><translation>카드 {count}개를 편집했습니다.</translation></message>
<message><source>Edit…</source><translation>편집…</translation></message>
<message><source>Encoding</source><translation>인코딩</translation></message>
<message><source>Encoding: detect automatically</source><translation>인코딩: 자동 감지</translation></message>
<message><source>Encoding: {script} ({name})</source><translation>인코딩: {script} ({name})</translation></message>
<message><source>End of the column</source><translation>열의 맨 아래</translation></message>
<message><source>End this chat, and start another</source><translation>이 채팅을 끝내고 새로 시작</translation></message>
<message><source>Ended</source><translation>종료됨</translation></message>
<message><source>Ended and archived</source><translation>종료 및 보관됨</translation></message>
<message><source>Ends {when}</source><translation>종료: {when}</translation></message>
<message><source>Enter adds it. Ctrl+Enter starts it too. #word is a label.</source><translation>Enter로 추가하고 Ctrl+Enter로 바로 시작합니다. #단어는 라벨입니다.</translation></message>
<message><source>Enter adds it. Ctrl+Enter starts it too. #word is a label. Esc closes.</source><translation>Enter로 추가하고 Ctrl+Enter로 바로 시작합니다. #단어는 라벨입니다. Esc로 닫습니다.</translation></message>
<message><source>Environment variables, or headers for an address</source><translation>환경 변수(주소인 경우 헤더)</translation></message>
<message><source>Every card gets these</source><translation>모든 카드에 전달되는 내용</translation></message>
<message><source>Every day</source><translation>매일</translation></message>
<message><source>Every later run gets this comment.</source><translation>여기에 적은 내용은 이후 모든 실행에 전달됩니다.</translation></message>
<message><source>Every month</source><translation>매월</translation></message>
<message><source>Every week</source><translation>매주</translation></message>
<message><source>Expand</source><translation>펼치기</translation></message>
<message><source>Expand all columns</source><translation>모든 열 펼치기</translation></message>
<message><source>Expand or shrink the card</source><translation>카드 확대 또는 축소</translation></message>
<message><source>Expand {column}</source><translation>{column} 펼치기</translation></message>
<message><source>Export all…</source><translation>모두 내보내기…</translation></message>
<message><source>Export everything</source><translation>모두 내보내기</translation></message>
<message><source>Export everything…</source><translation>모두 내보내기…</translation></message>
<message><source>Export skills</source><translation>스킬 내보내기</translation></message>
<message><source>Export this board</source><translation>이 보드 내보내기</translation></message>
<message><source>Export this board as CSV…</source><translation>이 보드를 CSV로 내보내기…</translation></message>
<message><source>Export this card</source><translation>이 카드 내보내기</translation></message>
<message><source>Export this card…</source><translation>이 카드 내보내기…</translation></message>
<message><source>Exported to {name}.</source><translation>{name}(으)로 내보냈습니다.</translation></message>
<message><source>Exporting…</source><translation>내보내는 중…</translation></message>
<message><source>Export…</source><translation>내보내기…</translation></message>
<message><source>Extra headers</source><translation>추가 헤더</translation></message>
<message><source>Extra high</source><translation>매우 높음</translation></message>
<message><source>FAL address</source><translation>FAL 주소</translation></message>
<message><source>Failed</source><translation>실패</translation></message>
<message><source>Fallback models</source><translation>대체 모델</translation></message>
<message><source>Fewer options</source><translation>옵션 접기</translation></message>
<message><source>File</source><translation>파일</translation></message>
<message><source>Files</source><translation>파일</translation></message>
<message><source>Files and details</source><translation>파일과 세부 정보</translation></message>
<message><source>Files to include</source><translation>포함할 파일</translation></message>
<message><source>File…</source><translation>파일…</translation></message>
<message><source>Filter</source><translation>필터</translation></message>
<message><source>Filter on</source><translation>필터 켜짐</translation></message>
<message><source>Finish signing in in your browser…</source><translation>브라우저에서 로그인을 마치세요…</translation></message>
<message><source>Firecrawl address</source><translation>Firecrawl 주소</translation></message>
<message><source>Focus and selection</source><translation>포커스와 선택</translation></message>
<message><source>Folder</source><translation>폴더</translation></message>
<message><source>Folder for new cards</source><translation>새 카드의 폴더</translation></message>
<message><source>Folder of tinker-atropos</source><translation>tinker-atropos 폴더</translation></message>
<message><source>Folder…</source><translation>폴더…</translation></message>
<message><source>Follow the system</source><translation>시스템 설정 따르기</translation></message>
<message><source>For a board that was removed</source><translation>삭제된 보드용</translation></message>
<message><source>For closed cards. Work that was never accepted stays. 0 keeps them forever.</source><translation>닫힌 카드에 적용됩니다. 전달되지 않은 작업은 남습니다. 0이면 영구 보관합니다.</translation></message>
<message><source>For every card</source><translation>모든 카드 공통</translation></message>
<message><source>For one card with its subagents.</source><translation>카드 하나와 그 하위 에이전트를 합한 한도입니다.</translation></message>
<message><source>For schedules and send_message: e-mail, ntfy or a webhook, as an Apprise address. It is kept as a key.</source><translation>일정과 send_message에 쓰는 이메일, ntfy, 웹훅의 Apprise 주소입니다. 키로 보관됩니다.</translation></message>
<message><source>Forbidden toolsets</source><translation>금지된 도구 모음</translation></message>
<message><source>Forget my choice</source><translation>내 선택 지우기</translation></message>
<message><source>Found: {why}.</source><translation>발견: {why}.</translation></message>
<message><source>From Hermes Agent, Trello, a spreadsheet, a checklist or an export.</source><translation>Hermes Agent, Trello, 스프레드시트, 체크리스트, 내보낸 파일에서 가져옵니다.</translation></message>
<message><source>From the curator</source><translation>큐레이터 제안</translation></message>
<message><source>From the environment</source><translation>환경 변수에서</translation></message>
<message><source>From the server</source><translation>서버에서 가져옴</translation></message>
<message><source>From your own app at developer.spotify.com.</source><translation>developer.spotify.com에서 만든 앱의 ID입니다.</translation></message>
<message><source>From {source}:</source><translation>원본: {source}</translation></message>
<message><source>GGUF file</source><translation>GGUF 파일</translation></message>
<message><source>Gateway address</source><translation>게이트웨이 주소</translation></message>
<message><source>General</source><translation>일반</translation></message>
<message><source>Give cards the memories about me</source><translation>카드에 나에 대한 정보 전달</translation></message>
<message><source>Give cards the memories about you</source><translation>카드에 나에 대한 정보 전달</translation></message>
<message><source>Give cards the other memories</source><translation>카드에 그 밖의 기억 전달</translation></message>
<message><source>Give commands the real values in .env. It is never committed</source><translation>명령에 .env의 실제 값을 줍니다. 커밋되지는 않습니다</translation></message>
<message><source>Go to</source><translation>이동</translation></message>
<message><source>Go to the latest</source><translation>최신으로 이동</translation></message>
<message><source>Greek</source><translation>그리스어</translation></message>
<message><source>HTML report (*.html)</source><translation>HTML 보고서 (*.html)</translation></message>
<message><source>Half of the machine's</source><translation>컴퓨터 메모리의 절반</translation></message>
<message><source>Harms: {counts}</source><translation>해로움: {counts}</translation></message>
<message><source>Headers</source><translation>헤더</translation></message>
<message><source>Hebrew</source><translation>히브리어</translation></message>
<message><source>Helps: {counts}</source><translation>도움이 됨: {counts}</translation></message>
<message><source>Hermes Desktop is still running</source><translation>Hermes Desktop이 계속 실행 중입니다</translation></message>
<message><source>Hide changes</source><translation>변경 사항 숨기기</translation></message>
<message><source>Hide secrets</source><translation>비밀 값 숨기기</translation></message>
<message><source>High</source><translation>높음</translation></message>
<message><source>History</source><translation>기록</translation></message>
<message><source>Hold</source><translation>보류</translation></message>
<message><source>Home Assistant</source><translation>Home Assistant</translation></message>
<message><source>Home Assistant address</source><translation>Home Assistant 주소</translation></message>
<message><source>Hours between curator runs</source><translation>실행 간격(시간)</translation></message>
<message><source>How</source><translation>방법</translation></message>
<message><source>How long it may work without reporting its cost. Then the card asks whether to go on.</source><translation>비용을 알리지 않고 작업할 수 있는 시간입니다. 지나면 카드가 계속할지 묻습니다.</translation></message>
<message><source>How many tokens the model can read at once.</source><translation>모델이 한 번에 읽을 수 있는 토큰 수입니다.</translation></message>
<message><source>How much the model thinks before it answers. Not every model takes every level.</source><translation>모델이 답하기 전에 얼마나 생각할지 정합니다. 모든 모델이 모든 수준을 지원하지는 않습니다.</translation></message>
<message><source>How often</source><translation>반복 주기</translation></message>
<message><source>How often one failed request is sent again.</source><translation>실패한 요청을 다시 보내는 횟수입니다.</translation></message>
<message><source>How the app speaks to the server.</source><translation>앱이 서버와 통신하는 방식입니다.</translation></message>
<message><source>ID</source><translation>ID</translation></message>
<message><source>Idle</source><translation>대기 중</translation></message>
<message><source>Idle hours before a curator run</source><translation>실행 전 유휴 시간(시간)</translation></message>
<message><source>If empty, the card's own model looks at pictures.</source><translation>비워 두면 카드의 모델이 그림을 봅니다.</translation></message>
<message><source>If empty, the card's own server is asked.</source><translation>비워 두면 카드의 서버에 요청합니다.</translation></message>
<message><source>If empty, the usual places are tried.</source><translation>비워 두면 일반적인 위치에서 찾습니다.</translation></message>
<message><source>If set, searches with no key go only to this page.</source><translation>설정하면 키 없는 검색은 이 페이지로만 갑니다.</translation></message>
<message><source>Image analysis</source><translation>이미지 분석</translation></message>
<message><source>Image generation</source><translation>이미지 생성</translation></message>
<message><source>Import</source><translation>가져오기</translation></message>
<message><source>Import and export</source><translation>가져오기와 내보내기</translation></message>
<message><source>Import from</source><translation>가져올 곳</translation></message>
<message><source>Imported from {source}.</source><translation>{source}에서 가져왔습니다.</translation></message>
<message><source>Importing…</source><translation>가져오는 중…</translation></message>
<message><source>Import…</source><translation>가져오기…</translation></message>
<message><source>In .env</source><translation>.env에 저장됨</translation></message>
<message><source>In US dollars</source><translation>미국 달러 기준</translation></message>
<message><source>In a git repository, accepting a card will</source><translation>git 저장소에서 카드를 수락하면</translation></message>
<message><source>In characters.</source><translation>글자 수 기준입니다.</translation></message>
<message><source>In place</source><translation>폴더에서 직접</translation></message>
<message><source>In place of that tool's own service.</source><translation>해당 도구의 자체 서비스 대신 사용합니다.</translation></message>
<message><source>In the background</source><translation>백그라운드</translation></message>
<message><source>In the card's copy</source><translation>카드의 사본에서</translation></message>
<message><source>In the card's folder</source><translation>카드의 폴더에서</translation></message>
<message><source>In the keyring</source><translation>키링에 저장됨</translation></message>
<message><source>In tokens</source><translation>토큰 기준</translation></message>
<message><source>In tokens, as some prices are unknown</source><translation>일부 가격을 알 수 없어 토큰 기준</translation></message>
<message><source>Inbox</source><translation>수신함</translation></message>
<message><source>Input and output together, for all cards.</source><translation>모든 카드의 입력과 출력을 합한 양입니다.</translation></message>
<message><source>Insights</source><translation>인사이트</translation></message>
<message><source>Install</source><translation>설치</translation></message>
<message><source>Install skills</source><translation>스킬 설치</translation></message>
<message><source>Install skills from</source><translation>설치할 스킬 위치</translation></message>
<message><source>Installed</source><translation>설치됨</translation></message>
<message><source>Installed {count} skill.</source><translation>스킬 {count}개를 설치했습니다.</translation></message>
<message><source>Installed {count} skills.</source><translation>스킬 {count}개를 설치했습니다.</translation></message>
<message><source>Install…</source><translation>설치…</translation></message>
<message><source>Interrupt the agent; with a number, stop that card</source><translation>에이전트 중단(번호를 주면 그 카드 중지)</translation></message>
<message><source>It awaits your review</source><translation>검토를 기다리고 있습니다</translation></message>
<message><source>It changed {paths}, which is not delivered.</source><translation>{paths}을(를) 바꿨으며, 이는 반영되지 않습니다.</translation></message>
<message><source>It did not finish.</source><translation>끝내지 못했습니다.</translation></message>
<message><source>It does the work on your cards. You can change it at any time.</source><translation>카드의 작업을 수행합니다. 언제든 바꿀 수 있습니다.</translation></message>
<message><source>It got stuck in a loop.</source><translation>같은 일을 반복하다 멈췄습니다.</translation></message>
<message><source>It has a question, or asks for approval.</source><translation>질문이 있거나 승인을 요청합니다.</translation></message>
<message><source>It has no lines</source><translation>표시할 줄이 없습니다</translation></message>
<message><source>It has {count} model.</source><translation>모델이 {count}개 있습니다.</translation></message>
<message><source>It has {count} models.</source><translation>모델이 {count}개 있습니다.</translation></message>
<message><source>It is downloaded once.</source><translation>한 번만 내려받습니다.</translation></message>
<message><source>It is in {column}</source><translation>{column} 열에 있습니다</translation></message>
<message><source>It is used by {users}. Its limits and permissions will no longer apply to them.</source><translation>{users}에서 사용 중입니다. 이 프로필의 제한과 권한은 더 이상 적용되지 않습니다.</translation></message>
<message><source>It must allow the JSON format.</source><translation>JSON 형식을 허용해야 합니다.</translation></message>
<message><source>It ran out of time.</source><translation>시간이 다 되었습니다.</translation></message>
<message><source>It reached the step limit.</source><translation>단계 한도에 이르렀습니다.</translation></message>
<message><source>It refused a call. Sign in to give it the access that it asks for.</source><translation>서버가 호출을 거부했습니다. 로그인하여 요청한 권한을 허용하세요.</translation></message>
<message><source>It sees placeholders for the secrets in {paths}</source><translation>{paths}의 비밀 값은 자리 표시자로 보입니다</translation></message>
<message><source>It spent the card's budget.</source><translation>카드의 예산을 다 썼습니다.</translation></message>
<message><source>It stopped on an error.</source><translation>오류로 멈췄습니다.</translation></message>
<message><source>It waits until only schedules have run for this long.</source><translation>일정 외의 카드가 이 시간 동안 실행되지 않을 때까지 기다립니다.</translation></message>
<message><source>It was accepted</source><translation>수락되었습니다</translation></message>
<message><source>It was archived without being accepted</source><translation>수락되지 않고 보관되었습니다</translation></message>
<message><source>It was removed. Its history has every version.</source><translation>제거되었습니다. 모든 버전은 기록에 남아 있습니다.</translation></message>
<message><source>It was sent back once, and awaits your review</source><translation>한 번 돌려보냈으며 검토를 기다리고 있습니다</translation></message>
<message><source>It was sent back once, and is in {column}</source><translation>한 번 돌려보냈으며 {column} 열에 있습니다</translation></message>
<message><source>It was sent back once, then accepted</source><translation>한 번 돌려보낸 뒤 수락되었습니다</translation></message>
<message><source>It was sent back {count} times, and awaits your review</source><translation>{count}번 돌려보냈으며 검토를 기다리고 있습니다</translation></message>
<message><source>It was sent back {count} times, and is in {column}</source><translation>{count}번 돌려보냈으며 {column} 열에 있습니다</translation></message>
<message><source>It was sent back {count} times, then accepted</source><translation>{count}번 돌려보낸 뒤 수락되었습니다</translation></message>
<message><source>It will read that once you have allowed or denied what it asks.</source><translation>요청을 허용하거나 거부하면 그 메시지를 읽습니다.</translation></message>
<message><source>It works.</source><translation>정상입니다.</translation></message>
<message><source>Its changes cannot be read.</source><translation>변경 사항을 읽을 수 없습니다.</translation></message>
<message><source>Its charges are not counted in budgets.</source><translation>이 요금은 예산에 포함되지 않습니다.</translation></message>
<message><source>Its check fails with your newer work</source><translation>새 작업과 합치면 검사가 실패합니다</translation></message>
<message><source>Its check fails without it too</source><translation>이 카드가 없어도 검사가 실패합니다</translation></message>
<message><source>Its check kept failing.</source><translation>검사가 계속 실패했습니다.</translation></message>
<message><source>Its commands can read the secrets in {paths}, masked in output</source><translation>명령이 {paths}의 비밀 값을 읽을 수 있으며 출력에서는 가려집니다</translation></message>
<message><source>Its commands can then download packages, and also reach other services.</source><translation>명령이 패키지를 다운로드하고 다른 서비스에도 접근할 수 있게 됩니다.</translation></message>
<message><source>Its commands get the real secrets in {paths}, masked in output</source><translation>명령이 {paths}의 실제 비밀 값을 받으며 출력에서는 가려집니다</translation></message>
<message><source>Its content is the same</source><translation>내용은 같습니다</translation></message>
<message><source>Its conversation, its subagents, its attachments and the folder that the app made for it go too. This cannot be undone. Backups that were made earlier still hold it.</source><translation>대화, 하위 에이전트, 첨부 파일, 앱이 만든 폴더도 함께 삭제됩니다. 되돌릴 수 없습니다. 이전에 만든 백업에는 남아 있습니다.</translation></message>
<message><source>Its last step failed: {step}</source><translation>마지막 단계 실패: {step}</translation></message>
<message><source>Its login files, which it may change</source><translation>변경할 수 있는 로그인 파일</translation></message>
<message><source>Its name on the server.</source><translation>서버에서 쓰는 모델 이름입니다.</translation></message>
<message><source>Its own card, which does not count</source><translation>출처 카드이므로 판정에 넣지 않음</translation></message>
<message><source>Its script ran on {count} card.</source><translation>카드 {count}개에서 스크립트가 실행되었습니다.</translation></message>
<message><source>Its script ran on {count} cards.</source><translation>카드 {count}개에서 스크립트가 실행되었습니다.</translation></message>
<message><source>Its settings, which it may read</source><translation>읽을 수 있는 설정</translation></message>
<message><source>Its tools may act without asking</source><translation>이 서버의 도구는 묻지 않고 작업할 수 있음</translation></message>
<message><source>JSON (*.json)</source><translation>JSON (*.json)</translation></message>
<message><source>Japanese</source><translation>일본어</translation></message>
<message><source>Judged by a model, beside what you accepted.</source><translation>모델이 수락한 결과와 비교해 판정했습니다.</translation></message>
<message><source>Judged by the card's check.</source><translation>카드의 검사로 판정했습니다.</translation></message>
<message><source>Keep</source><translation>유지</translation></message>
<message><source>Keep as a branch</source><translation>브랜치로 보관</translation></message>
<message><source>Keep in the description</source><translation>설명에 남기기</translation></message>
<message><source>Keep the computer awake</source><translation>컴퓨터 절전 방지</translation></message>
<message><source>Keep them</source><translation>그대로 두기</translation></message>
<message><source>Keep these as they are and undo the rest, or put them back too. Redo brings back what is overwritten.</source><translation>이 파일들은 그대로 두고 나머지만 되돌리거나, 함께 되돌릴 수 있습니다. 덮어쓴 내용은 다시 실행으로 복구됩니다.</translation></message>
<message><source>Keep working in the tray</source><translation>트레이에서 계속 작업</translation></message>
<message><source>Kept</source><translation>유지됨</translation></message>
<message><source>Key</source><translation>키</translation></message>
<message><source>Key name</source><translation>키 이름</translation></message>
<message><source>Key variable</source><translation>키 환경 변수</translation></message>
<message><source>Keyboard shortcuts</source><translation>키보드 단축키</translation></message>
<message><source>Keys</source><translation>키</translation></message>
<message><source>Keys, if you allow it</source><translation>키(동의한 경우)</translation></message>
<message><source>Korean</source><translation>한국어</translation></message>
<message><source>Labels</source><translation>라벨</translation></message>
<message><source>Language</source><translation>언어</translation></message>
<message><source>Last day</source><translation>종료일</translation></message>
<message><source>Last {count} days</source><translation>최근 {count}일</translation></message>
<message><source>Learn from finished cards</source><translation>끝난 카드에서 배우기</translation></message>
<message><source>Learned from #{id}</source><translation>#{id}에서 배움</translation></message>
<message><source>Learned from #{id} and {count} more</source><translation>#{id} 외 {count}개에서 배움</translation></message>
<message><source>Learning</source><translation>학습</translation></message>
<message><source>Leave out</source><translation>제외</translation></message>
<message><source>Leave, close or deselect</source><translation>나가기, 닫기 또는 선택 해제</translation></message>
<message><source>Left open in its plan: {items}</source><translation>계획에서 끝나지 않은 항목: {items}</translation></message>
<message><source>Left out</source><translation>제외됨</translation></message>
<message><source>Left out: {paths}</source><translation>제외됨: {paths}</translation></message>
<message><source>Left out: {things}.</source><translation>제외됨: {things}.</translation></message>
<message><source>Left unfinished</source><translation>끝내지 못함</translation></message>
<message><source>Lessons</source><translation>배운 점</translation></message>
<message><source>Let the curator propose merges</source><translation>큐레이터의 병합 제안 허용</translation></message>
<message><source>Let the trial use the network</source><translation>시험에서 네트워크 사용 허용</translation></message>
<message><source>Light</source><translation>밝게</translation></message>
<message><source>Light, dark, or the same as your desktop.</source><translation>밝게, 어둡게 또는 데스크톱 설정에 따릅니다.</translation></message>
<message><source>Limits</source><translation>한도</translation></message>
<message><source>Linked to {path}</source><translation>링크 대상: {path}</translation></message>
<message><source>Links</source><translation>연결</translation></message>
<message><source>List models</source><translation>모델 목록</translation></message>
<message><source>List skills; with words, search them</source><translation>스킬 나열(단어를 주면 검색)</translation></message>
<message><source>List the commands</source><translation>명령 나열</translation></message>
<message><source>List the open cards</source><translation>열린 카드 나열</translation></message>
<message><source>List the toolsets; with names, choose this chat's</source><translation>도구 모음 나열(이름을 주면 이 채팅의 도구 선택)</translation></message>
<message><source>List what needs you, on every board</source><translation>모든 보드에서 확인이 필요한 항목 보기</translation></message>
<message><source>Local and private addresses that its cards may reach</source><translation>카드가 접속할 수 있는 로컬·사설 주소</translation></message>
<message><source>Look for lessons</source><translation>교훈 찾기</translation></message>
<message><source>Look for lessons after a run</source><translation>실행 후 교훈 찾기</translation></message>
<message><source>Look for lessons in this chat now</source><translation>지금 이 채팅에서 교훈 찾기</translation></message>
<message><source>Looking for lessons</source><translation>교훈을 찾는 중</translation></message>
<message><source>Looking for lessons…</source><translation>교훈을 찾는 중…</translation></message>
<message><source>Looking…</source><translation>살펴보는 중…</translation></message>
<message><source>Low</source><translation>낮음</translation></message>
<message><source>MCP server</source><translation>MCP 서버</translation></message>
<message><source>MCP servers</source><translation>MCP 서버</translation></message>
<message><source>MMM d</source><translation>M월 d일</translation></message>
<message><source>Made {name}</source><translation>{name} 만듦</translation></message>
<message><source>Made {name}.</source><translation>{name}을(를) 만들었습니다.</translation></message>
<message><source>Main model</source><translation>기본 모델</translation></message>
<message><source>Make a folder</source><translation>폴더 만들기</translation></message>
<message><source>Make pictures through the gateway</source><translation>게이트웨이로 이미지 생성</translation></message>
<message><source>Make speech through the gateway</source><translation>게이트웨이로 음성 생성</translation></message>
<message><source>Manage usage</source><translation>사용량 관리</translation></message>
<message><source>Markdown (*.md)</source><translation>Markdown (*.md)</translation></message>
<message><source>Maximum</source><translation>최대</translation></message>
<message><source>Maximum cards in Review</source><translation>검토 카드 최대 개수</translation></message>
<message><source>Maximum cards in Running</source><translation>실행 중 카드 최대 개수</translation></message>
<message><source>Media</source><translation>미디어</translation></message>
<message><source>Medium</source><translation>보통</translation></message>
<message><source>Memories</source><translation>기억</translation></message>
<message><source>Memory</source><translation>기억</translation></message>
<message><source>Memory limit for commands, in MB</source><translation>카드의 명령이 쓸 메모리(MB)</translation></message>
<message><source>Menu</source><translation>메뉴</translation></message>
<message><source>Merge into {branch}</source><translation>{branch}에 병합</translation></message>
<message><source>Message</source><translation>메시지</translation></message>
<message><source>Messaging</source><translation>메시지</translation></message>
<message><source>Minimal</source><translation>최소</translation></message>
<message><source>Modal image</source><translation>Modal 이미지</translation></message>
<message><source>Model</source><translation>모델</translation></message>
<message><source>Model default</source><translation>모델 기본값</translation></message>
<message><source>Model for X search</source><translation>X 검색 모델</translation></message>
<message><source>Model for subagents</source><translation>하위 에이전트용 모델</translation></message>
<message><source>Model that writes lessons</source><translation>배운 내용을 작성할 모델</translation></message>
<message><source>Model training</source><translation>모델 훈련</translation></message>
<message><source>Model: {name}</source><translation>모델: {name}</translation></message>
<message><source>Models</source><translation>모델</translation></message>
<message><source>More options</source><translation>옵션 더 보기</translation></message>
<message><source>More…</source><translation>더 보기…</translation></message>
<message><source>Most servers sign you in without these. If one needs a client, register it with the redirect URI {uri}</source><translation>대부분의 서버는 이 항목 없이 로그인됩니다. 클라이언트가 필요하면 다음 리디렉션 URI로 등록하세요: {uri}</translation></message>
<message><source>Move a card</source><translation>카드 옮기기</translation></message>
<message><source>Move back</source><translation>이전 열로 옮기기</translation></message>
<message><source>Move down</source><translation>아래로 옮기기</translation></message>
<message><source>Move to</source><translation>옮기기</translation></message>
<message><source>Move to Backlog</source><translation>백로그로 옮기기</translation></message>
<message><source>Move to Done</source><translation>완료로 옮기기</translation></message>
<message><source>Move to Ready</source><translation>준비로 옮기기</translation></message>
<message><source>Move to board</source><translation>다른 보드로 옮기기</translation></message>
<message><source>Move to the next column</source><translation>다음 열로 옮기기</translation></message>
<message><source>Move up</source><translation>위로 옮기기</translation></message>
<message><source>Moved #{id} to {to}.</source><translation>#{id} 카드를 옮겼습니다: {to}</translation></message>
<message><source>Moved #{id}.</source><translation>#{id} 카드를 옮겼습니다.</translation></message>
<message><source>Moved {count} card to {to}.</source><translation>카드 {count}개를 옮겼습니다: {to}</translation></message>
<message><source>Moved {count} cards to {to}.</source><translation>카드 {count}개를 옮겼습니다: {to}</translation></message>
<message><source>Name</source><translation>이름</translation></message>
<message><source>Names a file that does not exist: {name}</source><translation>존재하지 않는 파일을 언급함: {name}</translation></message>
<message><source>Names or addresses on this machine or its network that cards may open.</source><translation>카드가 열 수 있는, 이 컴퓨터나 같은 네트워크의 이름 또는 주소입니다.</translation></message>
<message><source>Needs you</source><translation>확인 필요</translation></message>
<message><source>Needs you: {reason}</source><translation>확인 필요: {reason}</translation></message>
<message><source>Needs {what}</source><translation>필요한 것: {what}</translation></message>
<message><source>Never</source><translation>없음</translation></message>
<message><source>New</source><translation>새 항목</translation></message>
<message><source>New board</source><translation>새 보드</translation></message>
<message><source>New board…</source><translation>새 보드…</translation></message>
<message><source>New card</source><translation>새 카드</translation></message>
<message><source>New card offers it under Template.</source><translation>새 카드의 템플릿에서 선택할 수 있습니다.</translation></message>
<message><source>New card's title</source><translation>새 카드 제목</translation></message>
<message><source>New card…</source><translation>새 카드…</translation></message>
<message><source>New chat</source><translation>새 채팅</translation></message>
<message><source>New from template</source><translation>템플릿으로 만들기</translation></message>
<message><source>New profile</source><translation>새 프로필</translation></message>
<message><source>New proposal</source><translation>새 제안</translation></message>
<message><source>New recurring card…</source><translation>새 반복 카드…</translation></message>
<message><source>New schedule</source><translation>새 일정</translation></message>
<message><source>New skill</source><translation>새 스킬</translation></message>
<message><source>Next board</source><translation>다음 보드</translation></message>
<message><source>Next card that needs me</source><translation>확인이 필요한 다음 카드</translation></message>
<message><source>Next month</source><translation>다음 달</translation></message>
<message><source>Next, if active: {times}</source><translation>재개 시 다음: {times}</translation></message>
<message><source>Next: {times}</source><translation>다음: {times}</translation></message>
<message><source>Next: {when}</source><translation>다음: {when}</translation></message>
<message><source>No board, card or template uses it.</source><translation>이 프로필을 사용하는 보드, 카드, 템플릿이 없습니다.</translation></message>
<message><source>No browser could be opened. The sign-in address is copied; paste it into one.</source><translation>브라우저를 열 수 없습니다. 로그인 주소를 복사했으니 브라우저에 붙여 넣으세요.</translation></message>
<message><source>No card can have these turned on. Separate them with commas.</source><translation>어떤 카드에서도 켤 수 없습니다. 쉼표로 구분하세요.</translation></message>
<message><source>No card has used it</source><translation>사용한 카드가 없습니다</translation></message>
<message><source>No card is open.</source><translation>열린 카드가 없습니다.</translation></message>
<message><source>No changes.</source><translation>변경 사항이 없습니다.</translation></message>
<message><source>No check</source><translation>검사 없음</translation></message>
<message><source>No check is run, so this may break your work.</source><translation>검사를 실행하지 않으므로 작업이 깨질 수 있습니다.</translation></message>
<message><source>No check was run</source><translation>검사를 실행하지 않음</translation></message>
<message><source>No due date</source><translation>마감일 없음</translation></message>
<message><source>No folder</source><translation>폴더 없음</translation></message>
<message><source>No folder of a board or a card has skills in .agents/skills or .claude/skills.</source><translation>.agents/skills 또는 .claude/skills에 스킬이 있는 보드나 카드의 폴더가 없습니다.</translation></message>
<message><source>No key is needed. Cards count towards your plan's usage limits.</source><translation>키가 필요 없습니다. 카드는 요금제의 사용 한도에 포함됩니다.</translation></message>
<message><source>No limit</source><translation>제한 없음</translation></message>
<message><source>No memory matches.</source><translation>해당 단어가 들어간 기억이 없습니다.</translation></message>
<message><source>No model is chosen yet</source><translation>아직 모델을 선택하지 않았습니다</translation></message>
<message><source>No priority</source><translation>우선순위 없음</translation></message>
<message><source>No profile</source><translation>프로필 없음</translation></message>
<message><source>No program here opens {name}; install one.</source><translation>{name}을(를) 열 프로그램이 없습니다. 프로그램을 설치하세요.</translation></message>
<message><source>No program on this machine opens {path}.</source><translation>이 컴퓨터에 {path} 파일을 열 프로그램이 없습니다.</translation></message>
<message><source>No replay loaded the skill, so only its description can have made a difference.</source><translation>어느 재실행도 스킬을 불러오지 않았으므로 영향을 줄 수 있었던 것은 설명뿐입니다.</translation></message>
<message><source>No requests</source><translation>요청 없음</translation></message>
<message><source>No result yet.</source><translation>아직 결과가 없습니다.</translation></message>
<message><source>No result.</source><translation>결과가 없습니다.</translation></message>
<message><source>No runs yet</source><translation>아직 실행 기록 없음</translation></message>
<message><source>No setting matches. Try another word.</source><translation>일치하는 설정이 없습니다. 다른 단어로 검색해 보세요.</translation></message>
<message><source>No skill is found.</source><translation>스킬을 찾지 못했습니다.</translation></message>
<message><source>No skill matches. Try fewer words.</source><translation>해당 단어가 들어간 스킬이 없습니다. 단어를 줄여 보세요.</translation></message>
<message><source>No skills yet</source><translation>아직 스킬 없음</translation></message>
<message><source>No skills yet. The agent proposes them as it works; you can also write or install one.</source><translation>아직 스킬이 없습니다. 에이전트가 작업하면서 제안하며, 직접 작성하거나 설치할 수도 있습니다.</translation></message>
<message><source>No step of the card clearly supports this.</source><translation>이를 분명히 보여 주는 단계가 없습니다.</translation></message>
<message><source>No such program was found. Name yours in {name}.</source><translation>해당 프로그램을 찾지 못했습니다. {name}에 지정하세요.</translation></message>
<message><source>None</source><translation>없음</translation></message>
<message><source>None on a paid model</source><translation>유료 모델에서는 없음</translation></message>
<message><source>None yet. Open a card, and choose Save as template.</source><translation>아직 없습니다. 카드를 열고 템플릿으로 저장을 선택하세요.</translation></message>
<message><source>None, or such as 30m</source><translation>없음 또는 30m 형식</translation></message>
<message><source>Not installed</source><translation>설치되지 않음</translation></message>
<message><source>Not now</source><translation>나중에</translation></message>
<message><source>Not recognised</source><translation>인식 안 됨</translation></message>
<message><source>Not restored: {paths}.</source><translation>되돌리지 않음: {paths}.</translation></message>
<message><source>Not run</source><translation>실행 안 함</translation></message>
<message><source>Not saved: it must be {wanted}.</source><translation>저장하지 않았습니다. 필요한 값: {wanted}.</translation></message>
<message><source>Not started yet</source><translation>아직 시작하지 않음</translation></message>
<message><source>Not started yet.</source><translation>아직 시작하지 않았습니다.</translation></message>
<message><source>Not these tools</source><translation>제외할 도구</translation></message>
<message><source>Notes</source><translation>참고</translation></message>
<message><source>Nothing has all of those words. Try fewer.</source><translation>모든 단어가 들어간 결과가 없습니다. 단어를 줄여 보세요.</translation></message>
<message><source>Nothing has changed since your last review.</source><translation>지난 검토 이후 바뀐 것이 없습니다.</translation></message>
<message><source>Nothing in this period</source><translation>이 기간에는 기록이 없습니다</translation></message>
<message><source>Nothing is archived. A card that you archive or reject is kept here.</source><translation>보관된 카드가 없습니다. 보관하거나 거절한 카드가 여기에 남습니다.</translation></message>
<message><source>Nothing is left to change</source><translation>변경할 내용이 남아 있지 않습니다</translation></message>
<message><source>Nothing is scheduled. Any card can repeat, such as “summarize what changed in this folder” on weekdays at 9.</source><translation>일정이 없습니다. 어떤 카드든 반복할 수 있습니다. 예: 평일 9시에 “이 폴더의 변경 사항 요약”.</translation></message>
<message><source>Nothing is used yet.</source><translation>아직 사용량이 없습니다.</translation></message>
<message><source>Nothing matches. Try fewer words.</source><translation>일치하는 항목이 없습니다. 단어를 줄여 보세요.</translation></message>
<message><source>Nothing needs you.</source><translation>확인할 항목이 없습니다.</translation></message>
<message><source>Nothing so far.</source><translation>아직 결과가 없습니다.</translation></message>
<message><source>Nothing was finished or spent in this period. Start a card, or choose a longer period.</source><translation>이 기간에는 완료한 카드나 비용이 없습니다. 카드를 시작하거나 더 긴 기간을 선택하세요.</translation></message>
<message><source>Nothing yet. Add a fact below, or keep one that the agent proposes.</source><translation>아직 없습니다. 아래에 사실을 추가하거나 에이전트의 제안을 유지하세요.</translation></message>
<message><source>Notifications</source><translation>알림</translation></message>
<message><source>Notify about every card</source><translation>모든 카드 알림</translation></message>
<message><source>Number of runs</source><translation>실행 횟수</translation></message>
<message><source>Of input tokens</source><translation>입력 토큰 기준</translation></message>
<message><source>Off</source><translation>끔</translation></message>
<message><source>On</source><translation>켬</translation></message>
<message><source>On a copy</source><translation>사본에서</translation></message>
<message><source>On a paid model, automatic trials run only within it.</source><translation>유료 모델에서는 이 예산 안에서만 자동 시험이 실행됩니다.</translation></message>
<message><source>On this card combined with {base}, {when}</source><translation>{base}와(과) 합친 상태에서, {when}</translation></message>
<message><source>Once</source><translation>한 번</translation></message>
<message><source>Once the one that you accept is delivered, the others are archived.</source><translation>수락한 시도가 반영되면 나머지는 보관됩니다.</translation></message>
<message><source>One NAME=value to a line. {example} stands for a key from Settings › Keys.</source><translation>한 줄에 NAME=value 하나씩 적으세요. {example}은(는) 설정 › 키에 저장한 키를 뜻합니다.</translation></message>
<message><source>One for each day of use.</source><translation>사용한 날마다 하나씩 만듭니다.</translation></message>
<message><source>One service, with one token, for several tools.</source><translation>토큰 하나로 여러 도구를 쓰는 서비스입니다.</translation></message>
<message><source>One word</source><translation>한 단어</translation></message>
<message><source>Only its conversation</source><translation>대화만 삭제</translation></message>
<message><source>Only its line endings or its encoding changed</source><translation>줄바꿈 문자나 인코딩만 바뀌었습니다</translation></message>
<message><source>Only its start is shown.</source><translation>앞부분만 표시합니다.</translation></message>
<message><source>Only the first {rows} rows and {columns} columns are shown.</source><translation>처음 {rows}행, {columns}열까지만 표시합니다.</translation></message>
<message><source>Only the first {shown} of {count} pages are shown and copied.</source><translation>전체 {count}페이지 중 처음 {shown}페이지만 표시되고 복사됩니다.</translation></message>
<message><source>Only these tools</source><translation>사용할 도구</translation></message>
<message><source>Only when I ask</source><translation>요청할 때만</translation></message>
<message><source>Only while cards run on mains power.</source><translation>전원이 연결된 상태에서 카드가 실행되는 동안에만 적용됩니다.</translation></message>
<message><source>Open</source><translation>열기</translation></message>
<message><source>Open Schedules</source><translation>일정 열기</translation></message>
<message><source>Open Settings</source><translation>설정 열기</translation></message>
<message><source>Open a proposal to decide on it.</source><translation>제안을 열어서 결정하세요.</translation></message>
<message><source>Open a pull request</source><translation>풀 리퀘스트 열기</translation></message>
<message><source>Open a terminal</source><translation>터미널 열기</translation></message>
<message><source>Open config.yaml</source><translation>config.yaml 열기</translation></message>
<message><source>Open folder</source><translation>폴더 열기</translation></message>
<message><source>Open in browser</source><translation>브라우저에서 열기</translation></message>
<message><source>Open in editor</source><translation>편집기에서 열기</translation></message>
<message><source>Open in your own program</source><translation>내 프로그램에서 열기</translation></message>
<message><source>Open the chat</source><translation>채팅 열기</translation></message>
<message><source>Open the folder</source><translation>폴더 열기</translation></message>
<message><source>Open the logs</source><translation>로그 열기</translation></message>
<message><source>OpenAI address for pictures</source><translation>그림용 OpenAI 주소</translation></message>
<message><source>OpenAI address for speech</source><translation>음성용 OpenAI 주소</translation></message>
<message><source>Opening {name} would run it, so its folder is shown instead.</source><translation>{name} 파일은 열면 실행되므로 대신 폴더를 표시합니다.</translation></message>
<message><source>Opens Spotify in your browser, to let cards use your account.</source><translation>카드가 계정을 쓸 수 있도록 브라우저에서 Spotify를 엽니다.</translation></message>
<message><source>Options</source><translation>옵션</translation></message>
<message><source>Or pick one</source><translation>또는 선택</translation></message>
<message><source>Or start an example:</source><translation>또는 예제로 시작하세요:</translation></message>
<message><source>Other agents</source><translation>다른 에이전트</translation></message>
<message><source>Other amount…</source><translation>다른 금액…</translation></message>
<message><source>Other files: {paths}</source><translation>추가 파일: {paths}</translation></message>
<message><source>Other folders that commands may write to</source><translation>추가로 쓸 수 있는 폴더</translation></message>
<message><source>Other ignored files to copy</source><translation>함께 복사할 무시된 파일</translation></message>
<message><source>Output</source><translation>출력</translation></message>
<message><source>Over the limit, so cards do not get it</source><translation>한도를 넘어 카드에 전달되지 않습니다</translation></message>
<message><source>Over the limit, the command that uses the most memory is stopped.</source><translation>넘으면 메모리를 가장 많이 쓰는 명령을 종료합니다.</translation></message>
<message><source>Over {count} days</source><translation>{count}일 동안</translation></message>
<message><source>Overdue</source><translation>기한 지남</translation></message>
<message><source>Overwrite them</source><translation>덮어쓰기</translation></message>
<message><source>Page {number} cannot be shown.</source><translation>{number}페이지를 표시할 수 없습니다.</translation></message>
<message><source>Pair a phone</source><translation>휴대폰 연결</translation></message>
<message><source>Paired people</source><translation>연결된 사람</translation></message>
<message><source>Parent task</source><translation>상위 작업</translation></message>
<message><source>Pass on</source><translation>넘기기</translation></message>
<message><source>Paste MCP servers</source><translation>MCP 서버 붙여넣기</translation></message>
<message><source>Paste the JSON from a server's README, Claude, Cursor, VS Code or Cline.</source><translation>서버의 README나 Claude, Cursor, VS Code, Cline의 JSON을 붙여 넣으세요.</translation></message>
<message><source>Pasted picture</source><translation>붙여 넣은 그림</translation></message>
<message><source>Paste…</source><translation>붙여넣기…</translation></message>
<message><source>Pause</source><translation>일시 중지</translation></message>
<message><source>Pause all</source><translation>모두 일시 중지</translation></message>
<message><source>Pause or resume all</source><translation>모두 일시 중지 또는 재개</translation></message>
<message><source>Paused</source><translation>일시 중지됨</translation></message>
<message><source>Paused: 3 runs in a row could not finish</source><translation>일시 중지됨: 3회 연속으로 끝내지 못했습니다</translation></message>
<message><source>Pausing: {count} agent is finishing a step</source><translation>일시 중지하는 중: 에이전트 {count}개가 단계 진행 중</translation></message>
<message><source>Pausing: {count} agents are finishing a step</source><translation>일시 중지하는 중: 에이전트 {count}개가 단계 진행 중</translation></message>
<message><source>Period</source><translation>기간</translation></message>
<message><source>Permission mode</source><translation>권한 모드</translation></message>
<message><source>Pick the due date from a calendar</source><translation>달력에서 마감일 선택</translation></message>
<message><source>Picture model</source><translation>그림 모델</translation></message>
<message><source>Picture service</source><translation>그림 서비스</translation></message>
<message><source>Picture {name}</source><translation>그림 {name}</translation></message>
<message><source>Pictures and video</source><translation>그림과 동영상</translation></message>
<message><source>Pin</source><translation>고정</translation></message>
<message><source>Pinned skills</source><translation>고정한 스킬</translation></message>
<message><source>Piper needs no key.</source><translation>Piper는 키가 필요 없습니다.</translation></message>
<message><source>Piper voice</source><translation>Piper 목소리</translation></message>
<message><source>Piper, on this machine</source><translation>이 컴퓨터의 Piper</translation></message>
<message><source>Plan</source><translation>계획</translation></message>
<message><source>Plan · {done} of {total}</source><translation>계획 · {done}/{total}</translation></message>
<message><source>Play</source><translation>재생</translation></message>
<message><source>Plus {amount} tokens at an unknown price</source><translation>가격을 알 수 없는 토큰 {amount} 별도</translation></message>
<message><source>Port for the sign-in</source><translation>로그인용 포트</translation></message>
<message><source>Port {port} is available at {address}</source><translation>포트 {port}: {address}</translation></message>
<message><source>Preview</source><translation>미리 보기</translation></message>
<message><source>Previous board</source><translation>이전 보드</translation></message>
<message><source>Previous month</source><translation>이전 달</translation></message>
<message><source>Price unknown</source><translation>가격 알 수 없음</translation></message>
<message><source>Priorities</source><translation>우선순위</translation></message>
<message><source>Priority</source><translation>우선순위</translation></message>
<message><source>Priority: {level}</source><translation>우선순위: {level}</translation></message>
<message><source>Private hosts to allow</source><translation>허용할 사설 호스트</translation></message>
<message><source>Profile</source><translation>프로필</translation></message>
<message><source>Profile of {board}</source><translation>{board} 프로필</translation></message>
<message><source>Profiles</source><translation>프로필</translation></message>
<message><source>Proposals</source><translation>제안</translation></message>
<message><source>Propose merging similar skills</source><translation>비슷한 스킬의 병합 제안</translation></message>
<message><source>Protocol</source><translation>프로토콜</translation></message>
<message><source>Public search pages, with no key</source><translation>공개 검색 페이지(키 불필요)</translation></message>
<message><source>Put it on the board and start it; or start a card by its number</source><translation>보드에 올리고 시작(번호를 주면 그 카드 시작)</translation></message>
<message><source>Put the request on the board, in Backlog</source><translation>요청을 보드의 백로그에 올리기</translation></message>
<message><source>Python for training</source><translation>사용할 Python</translation></message>
<message><source>Python scripts</source><translation>파이썬 스크립트</translation></message>
<message><source>Questions and requests wait here.</source><translation>질문과 요청이 여기에 모입니다.</translation></message>
<message><source>Questions to you</source><translation>사용자에게 질문</translation></message>
<message><source>Queued</source><translation>차례 대기 중</translation></message>
<message><source>Quiet hours</source><translation>방해 금지 시간</translation></message>
<message><source>Quit</source><translation>종료</translation></message>
<message><source>Raise and continue</source><translation>올리고 계속</translation></message>
<message><source>Raise budget to {amount}</source><translation>예산을 {amount}(으)로 올리기</translation></message>
<message><source>Raise budget to {amount} tokens</source><translation>예산을 {amount} 토큰으로 올리기</translation></message>
<message><source>Raise the budget</source><translation>예산 늘리기</translation></message>
<message><source>Raise the limit</source><translation>한도 높이기</translation></message>
<message><source>Reading…</source><translation>읽는 중…</translation></message>
<message><source>Ready for review</source><translation>검토 준비됨</translation></message>
<message><source>Reasoning effort</source><translation>추론 수준</translation></message>
<message><source>Recurring</source><translation>반복</translation></message>
<message><source>Redo</source><translation>다시 실행</translation></message>
<message><source>Reflection</source><translation>회고</translation></message>
<message><source>Reject</source><translation>거절</translation></message>
<message><source>Reject or deny</source><translation>거절 또는 거부</translation></message>
<message><source>Rejected</source><translation>거절됨</translation></message>
<message><source>Rejected #{id}.</source><translation>#{id} 카드를 거절했습니다.</translation></message>
<message><source>Rejected. {reason}</source><translation>거절됨. {reason}</translation></message>
<message><source>Remember my choices</source><translation>내 선택 저장</translation></message>
<message><source>Remembered</source><translation>저장된 선택</translation></message>
<message><source>Remove</source><translation>제거</translation></message>
<message><source>Remove a template</source><translation>템플릿 제거</translation></message>
<message><source>Remove the schedule</source><translation>일정 제거</translation></message>
<message><source>Remove this board</source><translation>이 보드 제거</translation></message>
<message><source>Remove {name}</source><translation>{name} 제거</translation></message>
<message><source>Removed the template “{name}”.</source><translation>“{name}” 템플릿을 제거했습니다.</translation></message>
<message><source>Removed {name} and its sign-in.</source><translation>{name} 서버와 로그인 정보를 제거했습니다.</translation></message>
<message><source>Removed {name} from #{id}.</source><translation>#{id}에서 {name} 파일을 제거했습니다.</translation></message>
<message><source>Removed {name}.</source><translation>{name}을(를) 제거했습니다.</translation></message>
<message><source>Reopen</source><translation>다시 열기</translation></message>
<message><source>Repeat it, or start it later</source><translation>반복하거나 나중에 시작</translation></message>
<message><source>Replay {run} of {runs}: #{card}, with the change…</source><translation>재실행 {run}/{runs}: #{card}, 변경 적용…</translation></message>
<message><source>Replay {run} of {runs}: #{card}, without the change…</source><translation>재실행 {run}/{runs}: #{card}, 변경 없이…</translation></message>
<message><source>Replays asked for you {count} time, and got no answer or permission.</source><translation>재실행 중 {count}번 요청했지만 답이나 허락을 받지 못했습니다.</translation></message>
<message><source>Replays asked for you {count} times, and got no answer or permission.</source><translation>재실행 중 {count}번 요청했지만 답이나 허락을 받지 못했습니다.</translation></message>
<message><source>Replays of #{card}</source><translation>#{card}의 재실행</translation></message>
<message><source>Replays of past cards</source><translation>지난 카드의 재실행</translation></message>
<message><source>Replays past cards on copies: without this change, and with it.</source><translation>지난 카드를 사본에서 이 변경 없이 한 번, 적용해서 한 번 다시 실행합니다.</translation></message>
<message><source>Repository skills</source><translation>저장소 스킬</translation></message>
<message><source>Repository skills…</source><translation>저장소 스킬…</translation></message>
<message><source>Reset</source><translation>초기화</translation></message>
<message><source>Reset {setting} to its default</source><translation>{setting} 기본값으로 초기화</translation></message>
<message><source>Resolution</source><translation>해결 결과</translation></message>
<message><source>Resolve it myself</source><translation>직접 해결</translation></message>
<message><source>Resources</source><translation>리소스</translation></message>
<message><source>Restore</source><translation>복원</translation></message>
<message><source>Restore from a file…</source><translation>파일에서 복원…</translation></message>
<message><source>Restore this backup?</source><translation>이 백업을 복원할까요?</translation></message>
<message><source>Restore this version</source><translation>이 버전으로 돌아가기</translation></message>
<message><source>Restored {count} file.</source><translation>파일 {count}개를 되돌렸습니다.</translation></message>
<message><source>Restored {count} files.</source><translation>파일 {count}개를 되돌렸습니다.</translation></message>
<message><source>Restored {name} to version {number}.</source><translation>{name} 스킬을 버전 {number} 상태로 되돌렸습니다.</translation></message>
<message><source>Restored. The previous state is kept in {path}.</source><translation>복원했습니다. 이전 상태는 {path}에 보관되어 있습니다.</translation></message>
<message><source>Restore…</source><translation>복원…</translation></message>
<message><source>Result</source><translation>결과</translation></message>
<message><source>Results</source><translation>결과</translation></message>
<message><source>Resume</source><translation>재개</translation></message>
<message><source>Resumes automatically at {time}.</source><translation>{time}에 자동으로 계속됩니다.</translation></message>
<message><source>Retries</source><translation>재시도 횟수</translation></message>
<message><source>Retry</source><translation>다시 시도</translation></message>
<message><source>Retry now</source><translation>지금 다시 시도</translation></message>
<message><source>Revert</source><translation>되돌리기</translation></message>
<message><source>Reverting #{id}.</source><translation>#{id}을(를) 되돌리는 중입니다.</translation></message>
<message><source>Review #{card}</source><translation>#{card} 검토</translation></message>
<message><source>Review only the last step of this plan</source><translation>이 계획의 마지막 단계만 검토</translation></message>
<message><source>Review…</source><translation>검토…</translation></message>
<message><source>Revising proposals</source><translation>제안 수정</translation></message>
<message><source>Revoke</source><translation>철회</translation></message>
<message><source>Roll back</source><translation>되돌리기</translation></message>
<message><source>Roll back the curator's last run</source><translation>큐레이터의 마지막 실행 되돌리기</translation></message>
<message><source>Run a trial</source><translation>시험 실행</translation></message>
<message><source>Run again</source><translation>다시 실행</translation></message>
<message><source>Run commands where there is no sandbox</source><translation>샌드박스가 없어도 명령 실행</translation></message>
<message><source>Run it once and watch; what you allow is then offered here.</source><translation>한 번 실행하며 지켜보세요. 그때 허용한 항목이 여기에 표시됩니다.</translation></message>
<message><source>Run now</source><translation>지금 실행</translation></message>
<message><source>Run of #{id}</source><translation>#{id}의 실행</translation></message>
<message><source>Run once to catch up on missed times</source><translation>놓친 일정이 있으면 한 번 실행</translation></message>
<message><source>Run the bot</source><translation>봇 실행</translation></message>
<message><source>Run the curator now</source><translation>지금 큐레이터 실행</translation></message>
<message><source>Run the curator weekly</source><translation>매주 큐레이터 실행</translation></message>
<message><source>Run the trial again</source><translation>시험 다시 실행</translation></message>
<message><source>Run this command first</source><translation>먼저 실행할 명령</translation></message>
<message><source>Run without a sandbox</source><translation>샌드박스 없이 실행</translation></message>
<message><source>Runs</source><translation>실행</translation></message>
<message><source>Runs first: {command}</source><translation>먼저 실행: {command}</translation></message>
<message><source>Runs may overlap</source><translation>동시 실행 허용</translation></message>
<message><source>Runs on this machine, like the built-in model.</source><translation>내장 모델처럼 이 컴퓨터에서 실행됩니다.</translation></message>
<message><source>Runs on this machine, with no account or key.</source><translation>계정이나 키 없이 이 컴퓨터에서 실행됩니다.</translation></message>
<message><source>Runs on this machine.</source><translation>이 컴퓨터에서 실행됩니다.</translation></message>
<message><source>SQLite {version} can, rarely, corrupt {path}; use a Python with SQLite 3.51.3 or newer.</source><translation>SQLite {version}은(는) 드물게 {path}을(를) 손상시킬 수 있습니다. SQLite 3.51.3 이상이 든 Python을 쓰세요.</translation></message>
<message><source>SSH</source><translation>SSH</translation></message>
<message><source>SSH host</source><translation>SSH 호스트</translation></message>
<message><source>SSH key file</source><translation>SSH 키 파일</translation></message>
<message><source>SSH port</source><translation>SSH 포트</translation></message>
<message><source>SSH user</source><translation>SSH 사용자</translation></message>
<message><source>Same as the card</source><translation>카드와 동일</translation></message>
<message><source>Sandbox</source><translation>샌드박스</translation></message>
<message><source>Save</source><translation>저장</translation></message>
<message><source>Save as template</source><translation>템플릿으로 저장</translation></message>
<message><source>Save as template…</source><translation>템플릿으로 저장…</translation></message>
<message><source>Save draft</source><translation>초안 저장</translation></message>
<message><source>Save key</source><translation>키 저장</translation></message>
<message><source>Save to…</source><translation>다른 곳에 저장…</translation></message>
<message><source>Saved the template “{name}”.</source><translation>“{name}” 템플릿을 저장했습니다.</translation></message>
<message><source>Saved to {path}.</source><translation>{path}에 저장했습니다.</translation></message>
<message><source>Say what to change here</source><translation>여기서 바꿀 내용을 적으세요</translation></message>
<message><source>Say what to change, or why you reject it.</source><translation>바꿀 내용이나 거절하는 이유를 적으세요.</translation></message>
<message><source>Say what to change. Ctrl+Enter sends it back with that.</source><translation>바꿀 점을 적으세요. Ctrl+Enter를 누르면 함께 돌려보냅니다.</translation></message>
<message><source>Say what to do instead. Ctrl+Enter denies it with that.</source><translation>대신 할 일을 적으세요. Ctrl+Enter를 누르면 그 내용과 함께 거부합니다.</translation></message>
<message><source>Say what to try. Ctrl+Enter retries with that.</source><translation>시도할 방법을 적으세요. Ctrl+Enter로 다시 시도합니다.</translation></message>
<message><source>Schedule</source><translation>일정</translation></message>
<message><source>Schedule it</source><translation>일정 등록</translation></message>
<message><source>Schedule, and run now</source><translation>일정 등록 후 지금 실행</translation></message>
<message><source>Schedule: {title}</source><translation>일정: {title}</translation></message>
<message><source>Schedules</source><translation>일정</translation></message>
<message><source>Schedules run only while this machine is awake and Hermes Desktop is open or in the tray.</source><translation>일정은 컴퓨터가 깨어 있고 Hermes Desktop이 열려 있거나 트레이에 있을 때만 실행됩니다.</translation></message>
<message><source>Schedule…</source><translation>일정…</translation></message>
<message><source>Scopes</source><translation>권한 범위</translation></message>
<message><source>Scroll the card down</source><translation>카드 아래로 스크롤</translation></message>
<message><source>Scroll the card up</source><translation>카드 위로 스크롤</translation></message>
<message><source>SearXNG address</source><translation>SearXNG 주소</translation></message>
<message><source>Search</source><translation>검색</translation></message>
<message><source>Search and pages</source><translation>검색과 페이지</translation></message>
<message><source>Search by title, or type #4</source><translation>제목으로 검색하거나 #4 입력</translation></message>
<message><source>Search every card and conversation, on all boards, archived cards too.</source><translation>보관한 카드를 포함해 모든 보드의 카드와 대화를 검색합니다.</translation></message>
<message><source>Search memories</source><translation>기억 검색</translation></message>
<message><source>Search or run a command</source><translation>검색 또는 명령 실행</translation></message>
<message><source>Search service</source><translation>검색 서비스</translation></message>
<message><source>Search settings</source><translation>설정 검색</translation></message>
<message><source>Search skills</source><translation>스킬 검색</translation></message>
<message><source>Search through the gateway</source><translation>게이트웨이로 검색</translation></message>
<message><source>Seconds for a call</source><translation>호출 제한 시간(초)</translation></message>
<message><source>Seconds for which it may be silent</source><translation>응답 없이 기다릴 시간(초)</translation></message>
<message><source>Seconds to start</source><translation>시작 제한 시간(초)</translation></message>
<message><source>Sections</source><translation>섹션</translation></message>
<message><source>Select downward</source><translation>아래로 선택</translation></message>
<message><source>Select the column</source><translation>열 전체 선택</translation></message>
<message><source>Select this card</source><translation>이 카드 선택</translation></message>
<message><source>Select upward</source><translation>위로 선택</translation></message>
<message><source>Selected</source><translation>선택됨</translation></message>
<message><source>Send</source><translation>보내기</translation></message>
<message><source>Send back</source><translation>돌려보내기</translation></message>
<message><source>Send back to fix</source><translation>돌려보내 고치기</translation></message>
<message><source>Send back with {count} comment</source><translation>댓글 {count}개와 함께 돌려보내기</translation></message>
<message><source>Send back with {count} comments</source><translation>댓글 {count}개와 함께 돌려보내기</translation></message>
<message><source>Send each result, with its files, to</source><translation>각 결과와 파일을 보낼 곳</translation></message>
<message><source>Send this to the bot in a direct message, within {count} minutes.</source><translation>{count}분 안에 이 코드를 봇에게 개인 메시지로 보내세요.</translation></message>
<message><source>Sending messages</source><translation>메시지 보내기</translation></message>
<message><source>Sends results to {names}</source><translation>결과를 보낼 곳: {names}</translation></message>
<message><source>Sent only to this server.</source><translation>이 서버에만 전송됩니다.</translation></message>
<message><source>Sent only to this server. One a line, as NAME=value; a value may name a stored key.</source><translation>이 서버에만 보냅니다. 한 줄에 하나씩 NAME=value로 쓰며, 값에 저장된 키의 이름을 쓸 수 있습니다.</translation></message>
<message><source>Sent, on line {number}</source><translation>보냄, {number}번째 줄</translation></message>
<message><source>Sent, on old line {number}</source><translation>보냄, 변경 전 {number}번째 줄</translation></message>
<message><source>Separate with commas</source><translation>쉼표로 구분</translation></message>
<message><source>Server for subagents</source><translation>하위 에이전트용 서버</translation></message>
<message><source>Service</source><translation>서비스</translation></message>
<message><source>Service default</source><translation>서비스 기본값</translation></message>
<message><source>Service for subagents</source><translation>하위 에이전트용 서비스</translation></message>
<message><source>Services</source><translation>서비스</translation></message>
<message><source>Set due date</source><translation>마감일 설정</translation></message>
<message><source>Set priority</source><translation>우선순위 설정</translation></message>
<message><source>Set up a destination under Settings › Messaging.</source><translation>설정 › 메시지에서 받는 곳을 추가하세요.</translation></message>
<message><source>Set-up command</source><translation>준비 명령</translation></message>
<message><source>Settings</source><translation>설정</translation></message>
<message><source>Sheets</source><translation>시트</translation></message>
<message><source>Short facts that every card gets when it starts. Changes reach running cards too.</source><translation>모든 카드에 처음부터 전달되는 짧은 사실입니다. 변경하면 실행 중인 카드에도 반영됩니다.</translation></message>
<message><source>Show</source><translation>보기</translation></message>
<message><source>Show a card by its number</source><translation>번호로 카드 보기</translation></message>
<message><source>Show all</source><translation>모두 보기</translation></message>
<message><source>Show all {count}</source><translation>{count}줄 모두 보기</translation></message>
<message><source>Show card</source><translation>카드 보기</translation></message>
<message><source>Show changes</source><translation>변경 사항 보기</translation></message>
<message><source>Show disk usage</source><translation>공간 사용량 보기</translation></message>
<message><source>Show earlier</source><translation>이전 항목 보기</translation></message>
<message><source>Show later</source><translation>이후 항목 보기</translation></message>
<message><source>Show more</source><translation>더 보기</translation></message>
<message><source>Show or hide this step's details</source><translation>이 단계의 세부 정보 표시 또는 숨기기</translation></message>
<message><source>Show or hide {path}</source><translation>{path} 표시 또는 숨기기</translation></message>
<message><source>Show or leave the archive</source><translation>보관함 열기 또는 닫기</translation></message>
<message><source>Show the browser</source><translation>브라우저 표시</translation></message>
<message><source>Show the model; with a name, switch this chat to it</source><translation>모델 보기(이름을 주면 이 채팅의 모델 변경)</translation></message>
<message><source>Show this chat's tokens and cost</source><translation>이 채팅의 토큰과 비용 보기</translation></message>
<message><source>Show {count} more line</source><translation>{count}줄 더 보기</translation></message>
<message><source>Show {count} more lines</source><translation>{count}줄 더 보기</translation></message>
<message><source>Shrink</source><translation>축소</translation></message>
<message><source>Sign in</source><translation>로그인</translation></message>
<message><source>Sign in to let cards use this server.</source><translation>카드가 이 서버를 쓰려면 로그인하세요.</translation></message>
<message><source>Sign in…</source><translation>로그인…</translation></message>
<message><source>Sign out</source><translation>로그아웃</translation></message>
<message><source>Sign-in</source><translation>로그인</translation></message>
<message><source>Sign-in address</source><translation>로그인 주소</translation></message>
<message><source>Sign-in port</source><translation>로그인 포트</translation></message>
<message><source>Signed in</source><translation>로그인됨</translation></message>
<message><source>Signed in as {email}</source><translation>{email}(으)로 로그인됨</translation></message>
<message><source>Signed in to Spotify.</source><translation>Spotify에 로그인했습니다.</translation></message>
<message><source>Signed in to {name}.</source><translation>{name}에 로그인했습니다.</translation></message>
<message><source>Signed out here, but OpenAI did not confirm it. Disconnect the app in ChatGPT's settings.</source><translation>여기서는 로그아웃했지만 OpenAI가 확인하지 않았습니다. ChatGPT 설정에서 앱 연결을 해제하세요.</translation></message>
<message><source>Signed out here, but {name} did not confirm it. Disconnect the app in its own settings.</source><translation>여기서는 로그아웃했지만 {name}에서 확인하지 않았습니다. 해당 서비스의 설정에서 앱 연결을 해제하세요.</translation></message>
<message><source>Signed out of ChatGPT.</source><translation>ChatGPT에서 로그아웃했습니다.</translation></message>
<message><source>Signed out of {name}.</source><translation>{name}에서 로그아웃했습니다.</translation></message>
<message><source>Signing out…</source><translation>로그아웃하는 중…</translation></message>
<message><source>Silent when there is nothing to report</source><translation>보고할 내용이 없으면 알리지 않음</translation></message>
<message><source>Simplified Chinese</source><translation>중국어 간체</translation></message>
<message><source>Since my last review</source><translation>지난 검토 이후</translation></message>
<message><source>Since {when}</source><translation>{when} 이후</translation></message>
<message><source>Size limit for memories about you</source><translation>나에 대한 기억 용량</translation></message>
<message><source>Size limit for other memories</source><translation>그 밖의 기억 용량</translation></message>
<message><source>Skill</source><translation>스킬</translation></message>
<message><source>Skills</source><translation>스킬</translation></message>
<message><source>Skills (*.zip SKILL.md)</source><translation>스킬 (*.zip SKILL.md)</translation></message>
<message><source>Skills that the agent always loads</source><translation>에이전트가 항상 불러오는 스킬</translation></message>
<message><source>Skills used: {names}</source><translation>사용한 스킬: {names}</translation></message>
<message><source>Skip a run while the previous one is unfinished</source><translation>이전 실행이 끝나지 않았으면 건너뛰기</translation></message>
<message><source>Skipped {count} times: {why}</source><translation>{count}회 건너뜀: {why}</translation></message>
<message><source>Skipped: {why}</source><translation>건너뜀: {why}</translation></message>
<message><source>Skips missed times</source><translation>놓친 일정은 건너뜀</translation></message>
<message><source>So that you can watch it, or sign in to a site.</source><translation>지켜보거나 사이트에 로그인할 수 있습니다.</translation></message>
<message><source>Something unexpected went wrong ({error}), and was logged.</source><translation>예기치 않은 오류({error})가 발생하여 로그에 기록했습니다.</translation></message>
<message><source>Source</source><translation>출처</translation></message>
<message><source>Speech</source><translation>음성</translation></message>
<message><source>Speech model</source><translation>음성 모델</translation></message>
<message><source>Speech service</source><translation>음성 서비스</translation></message>
<message><source>Split</source><translation>나란히 보기</translation></message>
<message><source>Spotify</source><translation>Spotify</translation></message>
<message><source>Spotify address</source><translation>Spotify 주소</translation></message>
<message><source>Standing instructions</source><translation>상시 지침</translation></message>
<message><source>Start</source><translation>시작</translation></message>
<message><source>Start a to-do list</source><translation>할 일 목록 만들기</translation></message>
<message><source>Start at login</source><translation>로그인 시 시작</translation></message>
<message><source>Start next</source><translation>다음으로 시작</translation></message>
<message><source>Start the plan</source><translation>계획 시작</translation></message>
<message><source>Started</source><translation>시작됨</translation></message>
<message><source>Started #{id}: {title}</source><translation>#{id}을(를) 시작했습니다: {title}</translation></message>
<message><source>Starting</source><translation>시작 중</translation></message>
<message><source>Starting its dev server…</source><translation>개발 서버를 시작하는 중…</translation></message>
<message><source>Starting…</source><translation>시작 중…</translation></message>
<message><source>Status</source><translation>상태</translation></message>
<message><source>Status category</source><translation>상태 범주</translation></message>
<message><source>Statuses</source><translation>상태</translation></message>
<message><source>Stay silent when there is nothing to report</source><translation>보고할 내용이 없으면 알리지 않기</translation></message>
<message><source>Step finished; not in your folder yet</source><translation>단계 완료. 아직 폴더에 반영되지 않음</translation></message>
<message><source>Step limit for a run</source><translation>실행당 단계 수</translation></message>
<message><source>Step limit for a subagent</source><translation>하위 에이전트 단계 수</translation></message>
<message><source>Step {number}, failed: {title}</source><translation>{number}단계(실패): {title}</translation></message>
<message><source>Step {number}: {title}</source><translation>{number}단계: {title}</translation></message>
<message><source>Steps</source><translation>단계</translation></message>
<message><source>Steps for a card</source><translation>카드당 단계</translation></message>
<message><source>Still indexing…</source><translation>색인 생성 중…</translation></message>
<message><source>Stop</source><translation>중지</translation></message>
<message><source>Stop revising</source><translation>수정 중지</translation></message>
<message><source>Stop the trial</source><translation>시험 중지</translation></message>
<message><source>Stopped</source><translation>중지됨</translation></message>
<message><source>Stopped #{id}.</source><translation>#{id}을(를) 중지했습니다.</translation></message>
<message><source>Stopped after {count} step</source><translation>{count}단계 후 중지됨</translation></message>
<message><source>Stopped after {count} steps</source><translation>{count}단계 후 중지됨</translation></message>
<message><source>Stopped.</source><translation>중지했습니다.</translation></message>
<message><source>Stopped. The download will resume next time.</source><translation>중지했습니다. 다음에 이어서 다운로드합니다.</translation></message>
<message><source>Subagent</source><translation>하위 에이전트</translation></message>
<message><source>Subagent of #{id}</source><translation>#{id}의 하위 에이전트</translation></message>
<message><source>Subagent timeout in seconds</source><translation>하위 에이전트 제한 시간(초)</translation></message>
<message><source>Subagents</source><translation>하위 에이전트</translation></message>
<message><source>Subagents can use a cheaper model.</source><translation>더 저렴한 모델에 카드의 일부를 맡길 수 있습니다.</translation></message>
<message><source>Subagents {count}</source><translation>하위 에이전트 {count}</translation></message>
<message><source>Such as 22:00-07:00. You are notified of what still waits when they end.</source><translation>예: 22:00-07:00. 끝날 때까지 남아 있는 항목은 그때 알립니다.</translation></message>
<message><source>Such as localhost:5432</source><translation>예: localhost:5432</translation></message>
<message><source>Such as npm ci</source><translation>예: npm ci</translation></message>
<message><source>Such as ollama or openai.</source><translation>예: ollama, openai</translation></message>
<message><source>Such as ollama qwen3:8b. Separate several with commas.</source><translation>예: ollama qwen3:8b. 여러 개는 쉼표로 구분하세요.</translation></message>
<message><source>Such as pytest</source><translation>예: pytest</translation></message>
<message><source>Suggestions</source><translation>추천 항목</translation></message>
<message><source>Summary</source><translation>요약</translation></message>
<message><source>Switch between board and panel</source><translation>보드와 패널 간 이동</translation></message>
<message><source>System default</source><translation>시스템 설정 따르기</translation></message>
<message><source>Table</source><translation>표</translation></message>
<message><source>Take over</source><translation>넘겨받기</translation></message>
<message><source>Tasks</source><translation>작업</translation></message>
<message><source>Tavily address</source><translation>Tavily 주소</translation></message>
<message><source>Tell the agent something. It reads this before its next step.</source><translation>에이전트에게 전할 말을 적으세요. 다음 단계 전에 읽습니다.</translation></message>
<message><source>Template</source><translation>템플릿</translation></message>
<message><source>Templates</source><translation>템플릿</translation></message>
<message><source>Terminal</source><translation>터미널</translation></message>
<message><source>Test</source><translation>테스트</translation></message>
<message><source>Test model</source><translation>모델 테스트</translation></message>
<message><source>Text</source><translation>내용</translation></message>
<message><source>Text to speech</source><translation>음성 합성</translation></message>
<message><source>Thai</source><translation>태국어</translation></message>
<message><source>That box could not be ticked here; edit the text under Details.</source><translation>여기서는 체크할 수 없습니다. 세부 정보에서 내용을 편집하세요.</translation></message>
<message><source>That makes room. Removed entries can be restored on the Memory page.</source><translation>공간이 확보됩니다. 뺀 항목은 기억 페이지에서 복원할 수 있습니다.</translation></message>
<message><source>That picture cannot be read; save it as a file, and attach that.</source><translation>그림을 읽을 수 없습니다. 파일로 저장한 뒤 첨부하세요.</translation></message>
<message><source>The Python that tinker-atropos is installed in.</source><translation>tinker-atropos가 설치된 Python입니다.</translation></message>
<message><source>The account on that host.</source><translation>해당 호스트의 계정입니다.</translation></message>
<message><source>The address of Spotify's Web API.</source><translation>Web API 주소입니다.</translation></message>
<message><source>The address of Spotify's sign-in service.</source><translation>계정 서버 주소입니다.</translation></message>
<message><source>The agent</source><translation>에이전트</translation></message>
<message><source>The agent has finished it.</source><translation>에이전트가 작업을 마쳤습니다.</translation></message>
<message><source>The agent has not seen your {count} comment on a line. To have it addressed, send the card back.</source><translation>에이전트가 줄에 단 댓글 {count}개를 아직 보지 못했습니다. 반영하려면 카드를 돌려보내세요.</translation></message>
<message><source>The agent has not seen your {count} comments on lines. To have them addressed, send the card back.</source><translation>에이전트가 줄에 단 댓글 {count}개를 아직 보지 못했습니다. 반영하려면 카드를 돌려보내세요.</translation></message>
<message><source>The agent is revising #{id}.</source><translation>에이전트가 #{id} 제안을 수정하고 있습니다.</translation></message>
<message><source>The agent looks back on a run, and may propose a skill or a memory.</source><translation>에이전트가 실행을 회고하고 스킬이나 기억을 제안할 수 있습니다.</translation></message>
<message><source>The agent tried {tool}, which is turned off.</source><translation>꺼져 있는 {tool} 도구를 쓰려고 했습니다.</translation></message>
<message><source>The agent's progress shows here.</source><translation>에이전트의 진행 상황이 여기에 표시됩니다.</translation></message>
<message><source>The app starts in the tray, so that schedules run.</source><translation>일정이 실행되도록 앱을 트레이에서 시작합니다.</translation></message>
<message><source>The arrow keys choose a file to preview.</source><translation>화살표 키로 미리 볼 파일을 선택합니다.</translation></message>
<message><source>The backend is {name}, as you chose.</source><translation>선택한 대로 백엔드는 {name}입니다.</translation></message>
<message><source>The best {count}</source><translation>상위 {count}개</translation></message>
<message><source>The board goes back to {name}. Running cards stop, and schedules are paused. The present state is set aside, and can be restored in turn.</source><translation>보드가 {name} 시점으로 돌아갑니다. 실행 중인 카드는 중지되고 일정은 일시 중지됩니다. 지금 상태는 따로 보관되며 다시 복원할 수 있습니다.</translation></message>
<message><source>The built-in model</source><translation>내장 모델</translation></message>
<message><source>The card now has your latest changes.</source><translation>이제 최신 작업을 기반으로 합니다.</translation></message>
<message><source>The card's folder</source><translation>카드의 폴더</translation></message>
<message><source>The card's menu</source><translation>카드 메뉴</translation></message>
<message><source>The card's next tab</source><translation>카드의 다음 탭</translation></message>
<message><source>The card's own</source><translation>카드의 모델</translation></message>
<message><source>The card's text</source><translation>카드 내용</translation></message>
<message><source>The conflicts are marked in the card's folder; resolve them there, then accept it.</source><translation>카드 폴더에 충돌이 표시되어 있습니다. 그곳에서 해결한 뒤 수락하세요.</translation></message>
<message><source>The curator found nothing to do.</source><translation>큐레이터가 정리할 것을 찾지 못했습니다.</translation></message>
<message><source>The curator looks for skills that are no longer used.</source><translation>큐레이터가 더 이상 쓰이지 않는 스킬을 찾습니다.</translation></message>
<message><source>The curator marked {count} skill stale, and proposed {cards}.</source><translation>큐레이터가 스킬 {count}개를 오래됨으로 표시했습니다. 제안: {cards}.</translation></message>
<message><source>The curator marked {count} skill stale.</source><translation>큐레이터가 스킬 {count}개를 오래됨으로 표시했습니다.</translation></message>
<message><source>The curator marked {count} skills stale, and proposed {cards}.</source><translation>큐레이터가 스킬 {count}개를 오래됨으로 표시했습니다. 제안: {cards}.</translation></message>
<message><source>The curator marked {count} skills stale.</source><translation>큐레이터가 스킬 {count}개를 오래됨으로 표시했습니다.</translation></message>
<message><source>The curator's last run is rolled back.</source><translation>큐레이터의 마지막 실행을 되돌렸습니다.</translation></message>
<message><source>The current branch</source><translation>현재 브랜치</translation></message>
<message><source>The description says when to use it.</source><translation>설명에는 언제 사용할지를 적습니다.</translation></message>
<message><source>The engine keeps stopping, so no card can run. {reason}</source><translation>엔진이 계속 멈춰 카드를 실행할 수 없습니다. {reason}</translation></message>
<message><source>The file that each run starts from.</source><translation>각 실행의 바탕이 되는 파일입니다.</translation></message>
<message><source>The first that is set up</source><translation>설정된 것 중 첫 번째</translation></message>
<message><source>The index is sound.</source><translation>색인은 정상입니다.</translation></message>
<message><source>The index was damaged, and has been made again. Nothing is missing.</source><translation>색인이 손상되어 다시 만들었습니다. 사라진 것은 없습니다.</translation></message>
<message><source>The language of the window and its notifications.</source><translation>창과 알림에 쓰는 언어입니다.</translation></message>
<message><source>The largest cards</source><translation>가장 큰 카드</translation></message>
<message><source>The latest was made {when}.</source><translation>최근 백업: {when}.</translation></message>
<message><source>The median, of finished cards</source><translation>완료한 카드의 중앙값</translation></message>
<message><source>The memory</source><translation>기억 내용</translation></message>
<message><source>The model is called only if it fails or prints something</source><translation>명령이 실패하거나 출력이 있을 때만 모델을 호출합니다</translation></message>
<message><source>The model is {name}.</source><translation>모델은 {name}입니다.</translation></message>
<message><source>The model's name</source><translation>모델 이름</translation></message>
<message><source>The most that one subagent may take.</source><translation>하위 에이전트 하나가 쓸 수 있는 최대치입니다.</translation></message>
<message><source>The name of a variable that holds this server's key.</source><translation>이 서버의 키가 들어 있는 변수 이름입니다.</translation></message>
<message><source>The others wait in Ready.</source><translation>나머지는 준비 열에서 기다립니다.</translation></message>
<message><source>The path of a .gguf file</source><translation>.gguf 파일 경로</translation></message>
<message><source>The picture cannot be kept ({why}); check the home folder's disk.</source><translation>그림을 저장할 수 없습니다({why}). 홈 폴더의 디스크를 확인하세요.</translation></message>
<message><source>The private key to sign in with.</source><translation>로그인에 사용할 개인 키입니다.</translation></message>
<message><source>The proposal or its skill has changed since this trial; run it again.</source><translation>시험 이후 제안이나 스킬이 바뀌었습니다. 다시 실행하세요.</translation></message>
<message><source>The proposed text</source><translation>제안 내용</translation></message>
<message><source>The replays ran without {things}.</source><translation>재실행에서 제외된 항목: {things}.</translation></message>
<message><source>The server answers, and has {name}.</source><translation>서버가 응답하며 {name}이(가) 있습니다.</translation></message>
<message><source>The server answers, but does not list {name}.</source><translation>서버는 응답하지만 목록에 {name}이(가) 없습니다.</translation></message>
<message><source>The server's address.</source><translation>서버의 주소입니다.</translation></message>
<message><source>The settings cannot be read</source><translation>설정을 읽을 수 없습니다</translation></message>
<message><source>The settings cannot be read. Open Settings to see why.</source><translation>설정을 읽을 수 없습니다. 설정을 열어 원인을 확인하세요.</translation></message>
<message><source>The share of input tokens read from a cache</source><translation>입력 토큰 중 캐시에서 읽은 비율</translation></message>
<message><source>The sign-in has ended. Cards go on without this server until you sign in again.</source><translation>로그인이 만료되었습니다. 다시 로그인할 때까지 카드는 이 서버 없이 진행됩니다.</translation></message>
<message><source>The state file was repaired</source><translation>상태 파일을 복구했습니다</translation></message>
<message><source>The state file, settings, model, sandbox, tray and tools.</source><translation>상태 파일, 설정, 모델, 샌드박스, 트레이, 도구를 점검합니다.</translation></message>
<message><source>The toolsets that are on for all cards.</source><translation>모든 카드에 켜져 있는 도구 모음입니다.</translation></message>
<message><source>The trial goes on when the board is idle, within its daily budget.</source><translation>보드가 한가해지면 하루 예산 안에서 시험을 계속합니다.</translation></message>
<message><source>The trial waits for its turn.</source><translation>시험이 차례를 기다리고 있습니다.</translation></message>
<message><source>The trial waits. {reason}.</source><translation>시험 대기 중. {reason}.</translation></message>
<message><source>The whole plan</source><translation>계획 전체</translation></message>
<message><source>The xAI model that searches.</source><translation>검색에 쓰는 xAI 모델입니다.</translation></message>
<message><source>Theme</source><translation>테마</translation></message>
<message><source>Then the card asks whether to go on.</source><translation>도달하면 카드가 계속할지 묻습니다.</translation></message>
<message><source>There is a new proposal</source><translation>새 제안이 있을 때</translation></message>
<message><source>There is no good recent backup; `hermes-desktop backup` makes one.</source><translation>쓸 수 있는 최근 백업이 없습니다. `hermes-desktop backup`으로 만드세요.</translation></message>
<message><source>There is no sandbox, as {cause}; {remedy}.</source><translation>샌드박스가 없습니다: {cause}. {remedy}.</translation></message>
<message><source>There is nothing new in {source}.</source><translation>{source}에 새로운 것이 없습니다.</translation></message>
<message><source>There is nothing to undo.</source><translation>되돌릴 내용이 없습니다.</translation></message>
<message><source>There is one.</source><translation>트레이가 있습니다.</translation></message>
<message><source>These files may include other changes</source><translation>카드만의 작업이 아닐 수 있는 파일입니다</translation></message>
<message><source>They are given MEMORY.md.</source><translation>카드에 MEMORY.md가 전달됩니다.</translation></message>
<message><source>They are given USER.md.</source><translation>카드에 USER.md가 전달됩니다.</translation></message>
<message><source>They can be read.</source><translation>정상적으로 읽힙니다.</translation></message>
<message><source>They then run with your full permissions. The sandbox is still used if it works.</source><translation>이때 명령은 사용자의 모든 권한을 가집니다. 샌드박스가 작동하면 계속 사용합니다.</translation></message>
<message><source>This agent's commands can read its login and settings. Secrets that you grant are not masked from its model.</source><translation>이 에이전트의 명령은 에이전트의 로그인과 설정을 읽을 수 있습니다. 허용한 비밀 값은 그 모델에게 가려지지 않습니다.</translation></message>
<message><source>This board is empty. Press N to add a card.</source><translation>보드가 비어 있습니다. N을 눌러 카드를 추가하세요.</translation></message>
<message><source>This board's menu</source><translation>보드 메뉴</translation></message>
<message><source>This desktop has no tray, so closing the window quits.</source><translation>이 데스크톱에는 트레이가 없어 창을 닫으면 종료됩니다.</translation></message>
<message><source>This is its earlier result.</source><translation>이전 결과입니다.</translation></message>
<message><source>This machine, not isolated</source><translation>이 컴퓨터(격리되지 않음)</translation></message>
<message><source>This memory is full. Tick entries to free {count} characters, shorten the new one, or raise the limit.</source><translation>기억이 가득 찼습니다. 뺄 항목을 {count}자만큼 더 선택하거나, 새 기억을 줄이거나, 한도를 높이세요.</translation></message>
<message><source>This memory is full; turn one off, or shorten this one.</source><translation>기억이 가득 찼습니다. 하나를 끄거나 내용을 줄이세요.</translation></message>
<message><source>This replaces the template of that name.</source><translation>같은 이름의 템플릿을 대체합니다.</translation></message>
<message><source>This uses the model.</source><translation>모델을 사용합니다.</translation></message>
<message><source>Those that its cards may use.</source><translation>이 프로필의 카드가 쓸 수 있는 항목입니다.</translation></message>
<message><source>Tick what its runs may do without asking.</source><translation>묻지 않고 실행해도 되는 항목을 선택하세요.</translation></message>
<message><source>Tidy skills regularly</source><translation>스킬 정기 정리</translation></message>
<message><source>Time</source><translation>시간</translation></message>
<message><source>Time in each column</source><translation>열별 체류 시간</translation></message>
<message><source>Time limit for a run</source><translation>실행당 제한 시간</translation></message>
<message><source>Time limit for another agent, in minutes</source><translation>다른 에이전트의 시간 제한(분)</translation></message>
<message><source>Time limit {duration}</source><translation>제한 시간 {duration}</translation></message>
<message><source>Time of day</source><translation>시각</translation></message>
<message><source>Time zone</source><translation>시간대</translation></message>
<message><source>Title</source><translation>제목</translation></message>
<message><source>To install missing dependencies: {command}</source><translation>사본에 없는 것을 설치하려면: {command}</translation></message>
<message><source>To-do list</source><translation>할 일 목록</translation></message>
<message><source>Today</source><translation>오늘</translation></message>
<message><source>Today {spent} of {most}</source><translation>오늘 {spent} / {most}</translation></message>
<message><source>Today {tokens}, price unknown</source><translation>오늘 {tokens}, 가격 알 수 없음</translation></message>
<message><source>Tokens</source><translation>토큰</translation></message>
<message><source>Tokens for a card</source><translation>카드당 토큰</translation></message>
<message><source>Took #{id} out of the merge queue.</source><translation>#{id}을(를) 병합 대기열에서 뺐습니다.</translation></message>
<message><source>Tool call</source><translation>도구 호출</translation></message>
<message><source>Tool gateway</source><translation>도구 게이트웨이</translation></message>
<message><source>Tools</source><translation>도구</translation></message>
<message><source>Tools that may act without asking</source><translation>묻지 않고 동작할 수 있는 도구</translation></message>
<message><source>Toolsets</source><translation>도구 모음</translation></message>
<message><source>Toolsets by profile</source><translation>프로필별 도구 모음</translation></message>
<message><source>Top of the column</source><translation>열의 맨 위</translation></message>
<message><source>Total dollars for this card</source><translation>이 카드의 총 예산(달러)</translation></message>
<message><source>Total dollars for today</source><translation>오늘의 총 예산(달러)</translation></message>
<message><source>Total tokens for this card</source><translation>이 카드의 총 예산(토큰)</translation></message>
<message><source>Total tokens for today</source><translation>오늘의 총 예산(토큰)</translation></message>
<message><source>Traditional Chinese</source><translation>중국어 번체</translation></message>
<message><source>Training</source><translation>모델 학습</translation></message>
<message><source>Training settings</source><translation>훈련 설정 파일</translation></message>
<message><source>Transport</source><translation>전송 방식</translation></message>
<message><source>Trial did not finish</source><translation>시험이 끝나지 않음</translation></message>
<message><source>Trial out of date</source><translation>시험 결과가 오래됨</translation></message>
<message><source>Trial queued</source><translation>시험 대기 중</translation></message>
<message><source>Trial under way</source><translation>시험 진행 중</translation></message>
<message><source>Trials</source><translation>시험</translation></message>
<message><source>Try again</source><translation>다시 시도</translation></message>
<message><source>Try proposed skills automatically</source><translation>제안된 스킬을 자동으로 시험</translation></message>
<message><source>Try with another agent</source><translation>다른 에이전트로 시도</translation></message>
<message><source>Try with another agent…</source><translation>다른 에이전트로 시도…</translation></message>
<message><source>Trying a proposed skill</source><translation>제안된 스킬을 시험하는 중</translation></message>
<message><source>Turkish</source><translation>튀르키예어</translation></message>
<message><source>Turn off</source><translation>끄기</translation></message>
<message><source>Turn on</source><translation>켜기</translation></message>
<message><source>Turn on for this card</source><translation>이 카드에서 켜기</translation></message>
<message><source>Turned off or replaced: {count}</source><translation>끄거나 대체한 기억: {count}</translation></message>
<message><source>Type when it should run, or pick a time.</source><translation>실행할 시점을 영어로 입력하거나 목록에서 선택하세요.</translation></message>
<message><source>Type your answer, and press Enter.</source><translation>답변을 입력하고 Enter를 누르세요.</translation></message>
<message><source>Type your answer. Ctrl+Enter sends it.</source><translation>답을 입력하세요. Ctrl+Enter로 보냅니다.</translation></message>
<message><source>Unclear, with too few cards: {counts}</source><translation>카드가 너무 적어 불분명: {counts}</translation></message>
<message><source>Unclear: there is no other card to try it on yet</source><translation>불분명: 아직 시험할 다른 카드가 없습니다</translation></message>
<message><source>Unclear: {counts}</source><translation>불분명: {counts}</translation></message>
<message><source>Undo</source><translation>실행 취소</translation></message>
<message><source>Undo all</source><translation>모두 되돌리기</translation></message>
<message><source>Undo from here</source><translation>여기부터 되돌리기</translation></message>
<message><source>Undone: {what}</source><translation>실행 취소함: {what}</translation></message>
<message><source>Unicode</source><translation>유니코드</translation></message>
<message><source>Unified</source><translation>합쳐 보기</translation></message>
<message><source>Unknown</source><translation>알 수 없음</translation></message>
<message><source>Unless the model asks for more.</source><translation>모델이 더 요청하면 늘어납니다.</translation></message>
<message><source>Unpair</source><translation>연결 해제</translation></message>
<message><source>Unpin</source><translation>고정 해제</translation></message>
<message><source>Unread</source><translation>읽지 않음</translation></message>
<message><source>Unrelated; it should not change</source><translation>관련 없는 카드이므로 달라지면 안 됨</translation></message>
<message><source>Until you decide, cards keep the version that you allowed.</source><translation>결정할 때까지 카드는 전에 허용한 버전을 계속 사용합니다.</translation></message>
<message><source>Up and Down scroll. Left and Right choose a step, and Enter opens it.</source><translation>위아래 키로 스크롤하고, 좌우 키로 단계를 고른 뒤 Enter로 엽니다.</translation></message>
<message><source>Update with my latest changes</source><translation>내 최신 작업 가져오기</translation></message>
<message><source>Urgent</source><translation>긴급</translation></message>
<message><source>Usage</source><translation>사용량</translation></message>
<message><source>Use another account</source><translation>다른 계정 사용</translation></message>
<message><source>Use as set-up command</source><translation>준비 명령으로 사용</translation></message>
<message><source>Use real values</source><translation>실제 값 사용</translation></message>
<message><source>Use this model</source><translation>이 모델 사용</translation></message>
<message><source>Use this profile instead</source><translation>대신 사용할 프로필</translation></message>
<message><source>Use this project's tests: {command}</source><translation>이 프로젝트의 테스트 사용: {command}</translation></message>
<message><source>Use {name}</source><translation>{name} 사용</translation></message>
<message><source>Used on {count} card: {accepted} accepted, {back} sent back</source><translation>카드 {count}개에서 사용: 수락 {accepted}, 돌려보냄 {back}</translation></message>
<message><source>Used on {count} cards: {accepted} accepted, {back} sent back</source><translation>카드 {count}개에서 사용: 수락 {accepted}, 돌려보냄 {back}</translation></message>
<message><source>Used only with a vision server.</source><translation>비전 서버가 있을 때만 씁니다.</translation></message>
<message><source>Uses the skill {skill}, version {version}</source><translation>{skill} 스킬 버전 {version} 사용</translation></message>
<message><source>Usually 22.</source><translation>보통 22입니다.</translation></message>
<message><source>Variables</source><translation>변수</translation></message>
<message><source>Variables that commands get</source><translation>명령에 전달할 변수</translation></message>
<message><source>Vercel runtime</source><translation>Vercel 런타임</translation></message>
<message><source>Version {number}</source><translation>버전 {number}</translation></message>
<message><source>Version {number} · now</source><translation>버전 {number} · 현재</translation></message>
<message><source>Version {number}. {record}.</source><translation>버전 {number}. {record}.</translation></message>
<message><source>Video analysis</source><translation>동영상 분석</translation></message>
<message><source>Video generation</source><translation>동영상 생성</translation></message>
<message><source>Video model</source><translation>동영상 모델</translation></message>
<message><source>Vietnamese</source><translation>베트남어</translation></message>
<message><source>View</source><translation>보기</translation></message>
<message><source>Viewed</source><translation>확인함</translation></message>
<message><source>Viewed {path}</source><translation>{path} 확인함</translation></message>
<message><source>Vision</source><translation>비전</translation></message>
<message><source>Vision model</source><translation>비전 모델</translation></message>
<message><source>Vision server</source><translation>비전 서버</translation></message>
<message><source>Vision server's protocol</source><translation>비전 서버의 프로토콜</translation></message>
<message><source>Voice</source><translation>목소리</translation></message>
<message><source>Waiting for {count} subagent</source><translation>하위 에이전트 {count}개를 기다리는 중</translation></message>
<message><source>Waiting for {count} subagents</source><translation>하위 에이전트 {count}개를 기다리는 중</translation></message>
<message><source>Was still running, and was stopped: {command}</source><translation>아직 실행 중이어서 중지됨: {command}</translation></message>
<message><source>Web</source><translation>웹</translation></message>
<message><source>Web search</source><translation>웹 검색</translation></message>
<message><source>Weekdays</source><translation>평일</translation></message>
<message><source>Western European</source><translation>서유럽어</translation></message>
<message><source>What a card's container starts from.</source><translation>카드의 컨테이너를 만들 때 쓰는 이미지입니다.</translation></message>
<message><source>What a sandbox at Daytona starts from.</source><translation>Daytona 샌드박스의 시작 환경입니다.</translation></message>
<message><source>What a sandbox at Modal starts from.</source><translation>Modal 샌드박스의 시작 환경입니다.</translation></message>
<message><source>What a sandbox at Vercel starts from.</source><translation>Vercel 샌드박스의 시작 환경입니다.</translation></message>
<message><source>What became of the agent's results</source><translation>에이전트 결과의 처리 현황</translation></message>
<message><source>What has changed</source><translation>바뀐 내용</translation></message>
<message><source>What needs doing?</source><translation>어떤 일을 해야 하나요?</translation></message>
<message><source>What should the agent do?</source><translation>에이전트에게 어떤 일을 맡길까요?</translation></message>
<message><source>What “{name}” becomes</source><translation>“{name}”을(를) 가져올 방식</translation></message>
<message><source>When it is spent, cards wait in Needs you, where you can raise it.</source><translation>초과하면 카드가 확인 필요에서 대기하며, 거기서 예산을 늘릴 수 있습니다.</translation></message>
<message><source>When off, it notifies only of cards that were added from that chat.</source><translation>끄면 그곳에서 추가한 카드만 알립니다.</translation></message>
<message><source>When the model fails</source><translation>모델이 실패할 때</translation></message>
<message><source>When this is off, proposed memories are applied at once.</source><translation>끄면 제안된 기억이 바로 적용됩니다.</translation></message>
<message><source>When this is off, proposed skills are applied at once.</source><translation>끄면 제안된 스킬이 바로 적용됩니다.</translation></message>
<message><source>When to notify</source><translation>알림을 보낼 때</translation></message>
<message><source>Where commands run</source><translation>명령 실행 위치</translation></message>
<message><source>Where you open it in a browser. Without one, HASS_URL is used.</source><translation>브라우저에서 여는 주소입니다. 없으면 HASS_URL을 씁니다.</translation></message>
<message><source>Which</source><translation>세부 선택</translation></message>
<message><source>Which changes</source><translation>표시할 변경 사항</translation></message>
<message><source>While the app is running. It answers only paired people.</source><translation>앱이 실행 중일 때 동작하며, 연결된 사람에게만 응답합니다.</translation></message>
<message><source>While the board is idle, other cards are replayed with and without the change.</source><translation>보드가 한가할 때 다른 카드를 변경 전후로 다시 실행합니다.</translation></message>
<message><source>Who serves the model.</source><translation>모델을 제공하는 곳입니다.</translation></message>
<message><source>Whoever is paired can chat, add cards and approve, as you can. Set up a bot below first.</source><translation>연결된 사람은 사용자처럼 채팅하고 카드를 추가하고 승인할 수 있습니다. 먼저 아래에서 봇을 설정하세요.</translation></message>
<message><source>Whose changes</source><translation>어느 카드의 변경 사항</translation></message>
<message><source>Why it was proposed</source><translation>제안 이유</translation></message>
<message><source>Window</source><translation>창</translation></message>
<message><source>With 0 there is no limit.</source><translation>0이면 제한이 없습니다.</translation></message>
<message><source>With an earlier text</source><translation>이전 내용 적용</translation></message>
<message><source>With none set up, searches need no key.</source><translation>설정하지 않으면 키 없이 검색합니다.</translation></message>
<message><source>With the change</source><translation>변경 적용</translation></message>
<message><source>With your own key.</source><translation>내 키를 사용합니다.</translation></message>
<message><source>Without it</source><translation>스킬 없이</translation></message>
<message><source>Without it, commands run with your full permissions. None runs until you agree.</source><translation>샌드박스가 없으면 명령이 사용자의 모든 권한을 가집니다. 동의하기 전에는 실행하지 않습니다.</translation></message>
<message><source>Words in the title</source><translation>제목에 포함된 단어</translation></message>
<message><source>Words to look for</source><translation>검색어</translation></message>
<message><source>Work in place</source><translation>폴더에서 직접 작업</translation></message>
<message><source>Working</source><translation>작업 중</translation></message>
<message><source>Working cards</source><translation>카드 작업</translation></message>
<message><source>Workspace</source><translation>작업 위치</translation></message>
<message><source>Write a greeting</source><translation>인사말 쓰기</translation></message>
<message><source>Write a message</source><translation>메시지 입력</translation></message>
<message><source>Wrote {count} skill to {path}.</source><translation>스킬 {count}개를 {path}에 저장했습니다.</translation></message>
<message><source>Wrote {count} skills to {path}.</source><translation>스킬 {count}개를 {path}에 저장했습니다.</translation></message>
<message><source>X search</source><translation>X 검색</translation></message>
<message><source>You</source><translation>나</translation></message>
<message><source>You allowed this once</source><translation>한 번 허용한 항목</translation></message>
<message><source>You asked for this to be remembered.</source><translation>기억해 달라고 직접 요청한 내용입니다.</translation></message>
<message><source>You can review them later, under Repository skills on the Skills page.</source><translation>나중에 스킬 페이지의 저장소 스킬에서 검토할 수 있습니다.</translation></message>
<message><source>You said: “{words}”</source><translation>내가 한 말: “{words}”</translation></message>
<message><source>Your ChatGPT plan</source><translation>내 ChatGPT 요금제</translation></message>
<message><source>Your changes are remembered for the same tool, or for a spreadsheet with the same headings.</source><translation>변경한 내용은 같은 도구의 파일이나 열 제목이 같은 스프레드시트를 가져올 때도 적용됩니다.</translation></message>
<message><source>Your choices are remembered. Cards that were imported before stay as they are.</source><translation>선택을 저장했습니다. 이전에 가져온 카드는 그대로 유지됩니다.</translation></message>
<message><source>Your clone of the tinker-atropos repository.</source><translation>내려받은 저장소 폴더입니다.</translation></message>
<message><source>Your first card</source><translation>첫 카드</translation></message>
<message><source>Your git hook cannot run</source><translation>git 훅을 실행할 수 없습니다</translation></message>
<message><source>Your git hook refused it</source><translation>git 훅이 거부했습니다</translation></message>
<message><source>Your home folder</source><translation>사용자 홈 폴더</translation></message>
<message><source>Your own GGUF file</source><translation>내 GGUF 파일</translation></message>
<message><source>Your reviews</source><translation>내 검토</translation></message>
<message><source>Zip…</source><translation>Zip…</translation></message>
<message><source>allowed</source><translation>허용됨</translation></message>
<message><source>and {count} more</source><translation>외 {count}개</translation></message>
<message><source>archived</source><translation>보관됨</translation></message>
<message><source>at least {cost}</source><translation>최소 {cost}</translation></message>
<message><source>at least {price}</source><translation>최소 {price}</translation></message>
<message><source>attached</source><translation>첨부됨</translation></message>
<message><source>backups</source><translation>백업</translation></message>
<message><source>base: {branch}</source><translation>기준: {branch}</translation></message>
<message><source>better</source><translation>나아짐</translation></message>
<message><source>changed</source><translation>변경됨</translation></message>
<message><source>closed</source><translation>닫힘</translation></message>
<message><source>config.yaml needs fixing</source><translation>config.yaml을 고쳐야 합니다</translation></message>
<message><source>declined</source><translation>거절됨</translation></message>
<message><source>deleted</source><translation>삭제됨</translation></message>
<message><source>disk</source><translation>디스크</translation></message>
<message><source>done</source><translation>완료</translation></message>
<message><source>effort: {level}</source><translation>추론 수준: {level}</translation></message>
<message><source>failed</source><translation>실패</translation></message>
<message><source>file</source><translation>파일</translation></message>
<message><source>finished</source><translation>완료</translation></message>
<message><source>friday, in 3 days</source><translation>예: friday, in 3 days</translation></message>
<message><source>idle</source><translation>대기 중</translation></message>
<message><source>it has changed since</source><translation>이후 이 줄이 바뀜</translation></message>
<message><source>just now</source><translation>방금</translation></message>
<message><source>last used {ago}</source><translation>{ago} 사용</translation></message>
<message><source>made</source><translation>생성됨</translation></message>
<message><source>model</source><translation>모델</translation></message>
<message><source>never used</source><translation>사용한 적 없음</translation></message>
<message><source>new</source><translation>새 파일</translation></message>
<message><source>no network</source><translation>네트워크 없음</translation></message>
<message><source>not finished</source><translation>끝나지 않음</translation></message>
<message><source>not isolated</source><translation>격리되지 않음</translation></message>
<message><source>now</source><translation>방금</translation></message>
<message><source>off</source><translation>꺼짐</translation></message>
<message><source>passed</source><translation>통과</translation></message>
<message><source>paused</source><translation>일시 중지됨</translation></message>
<message><source>pinned</source><translation>고정됨</translation></message>
<message><source>price unknown</source><translation>가격 알 수 없음</translation></message>
<message><source>removed</source><translation>제거됨</translation></message>
<message><source>renamed</source><translation>이름 바뀜</translation></message>
<message><source>running</source><translation>실행 중</translation></message>
<message><source>same</source><translation>같음</translation></message>
<message><source>sandbox</source><translation>샌드박스</translation></message>
<message><source>search</source><translation>검색</translation></message>
<message><source>settings</source><translation>설정</translation></message>
<message><source>shell</source><translation>셸</translation></message>
<message><source>spent</source><translation>사용</translation></message>
<message><source>stale</source><translation>오래됨</translation></message>
<message><source>stopped</source><translation>중지됨</translation></message>
<message><source>the network</source><translation>네트워크</translation></message>
<message><source>the profile's grants</source><translation>프로필의 권한</translation></message>
<message><source>the programs of its {backend} image</source><translation>{backend} 이미지의 프로그램</translation></message>
<message><source>the tools {names}</source><translation>{names} 도구</translation></message>
<message><source>timed out</source><translation>시간 초과</translation></message>
<message><source>to review</source><translation>검토 필요</translation></message>
<message><source>today {clock}</source><translation>오늘 {clock}</translation></message>
<message><source>tokens</source><translation>토큰</translation></message>
<message><source>tomorrow {clock}</source><translation>내일 {clock}</translation></message>
<message><source>tools</source><translation>도구</translation></message>
<message><source>tray</source><translation>트레이</translation></message>
<message><source>unusable</source><translation>사용 불가</translation></message>
<message><source>version {old} to {new}</source><translation>버전 {old} → {new}</translation></message>
<message><source>waits</source><translation>대기</translation></message>
<message><source>weekdays at 9am, every 30m, tomorrow 8am, or cron</source><translation>예: weekdays at 9am, every 30m, tomorrow 8am, cron</translation></message>
<message><source>worse</source><translation>나빠짐</translation></message>
<message><source>xAI address</source><translation>xAI 주소</translation></message>
<message><source>your folder</source><translation>내 폴더</translation></message>
<message><source>your {count} later comment</source><translation>이후 댓글 {count}개</translation></message>
<message><source>your {count} later comments</source><translation>이후 댓글 {count}개</translation></message>
<message><source>{agent} (not installed)</source><translation>{agent} (설치되지 않음)</translation></message>
<message><source>{amount} tokens</source><translation>{amount} 토큰</translation></message>
<message><source>{better} better, {worse} worse, {same} the same. A verdict needs a lead of {margin} cards.</source><translation>나아짐 {better}, 나빠짐 {worse}, 같음 {same}. 판정하려면 카드 {margin}개 차이가 필요합니다.</translation></message>
<message><source>{cost} so far, about {monthly} a month</source><translation>지금까지 {cost}, 한 달에 약 {monthly}</translation></message>
<message><source>{counts}, with {share} fewer steps</source><translation>{counts}, 단계 {share} 감소</translation></message>
<message><source>{counts}, with {share} more steps</source><translation>{counts}, 단계 {share} 증가</translation></message>
<message><source>{count} agent working</source><translation>에이전트 {count}개 작업 중</translation></message>
<message><source>{count} agents working</source><translation>에이전트 {count}개 작업 중</translation></message>
<message><source>{count} board</source><translation>보드 {count}개</translation></message>
<message><source>{count} boards</source><translation>보드 {count}개</translation></message>
<message><source>{count} byte</source><translation>{count}바이트</translation></message>
<message><source>{count} bytes</source><translation>{count}바이트</translation></message>
<message><source>{count} card</source><translation>카드 {count}개</translation></message>
<message><source>{count} card reviewed</source><translation>카드 {count}개 검토함</translation></message>
<message><source>{count} card selected</source><translation>카드 {count}개 선택됨</translation></message>
<message><source>{count} card waits until {time}</source><translation>카드 {count}개가 {time}까지 대기</translation></message>
<message><source>{count} cards</source><translation>카드 {count}개</translation></message>
<message><source>{count} cards reviewed</source><translation>카드 {count}개 검토함</translation></message>
<message><source>{count} cards selected</source><translation>카드 {count}개 선택됨</translation></message>
<message><source>{count} cards wait until {time}</source><translation>카드 {count}개가 {time}까지 대기</translation></message>
<message><source>{count} characters are left out</source><translation>{count}자 생략</translation></message>
<message><source>{count} d</source><translation>{count}일</translation></message>
<message><source>{count} d ago</source><translation>{count}일 전</translation></message>
<message><source>{count} day overdue</source><translation>{count}일 지남</translation></message>
<message><source>{count} days overdue</source><translation>{count}일 지남</translation></message>
<message><source>{count} failed</source><translation>{count}개 실패</translation></message>
<message><source>{count} file</source><translation>파일 {count}개</translation></message>
<message><source>{count} files</source><translation>파일 {count}개</translation></message>
<message><source>{count} found</source><translation>{count}개 찾음</translation></message>
<message><source>{count} h</source><translation>{count}시간</translation></message>
<message><source>{count} h ago</source><translation>{count}시간 전</translation></message>
<message><source>{count} message waits</source><translation>메시지 {count}개 대기 중</translation></message>
<message><source>{count} messages wait</source><translation>메시지 {count}개 대기 중</translation></message>
<message><source>{count} min</source><translation>{count}분</translation></message>
<message><source>{count} min ago</source><translation>{count}분 전</translation></message>
<message><source>{count} need you</source><translation>{count}개 확인 필요</translation></message>
<message><source>{count} needs you</source><translation>{count}개 확인 필요</translation></message>
<message><source>{count} new proposal</source><translation>새 제안 {count}개</translation></message>
<message><source>{count} new proposals</source><translation>새 제안 {count}개</translation></message>
<message><source>{count} of {runs} passed</source><translation>{runs}번 중 {count}번 통과</translation></message>
<message><source>{count} of {total} viewed</source><translation>{total}개 중 {count}개 확인함</translation></message>
<message><source>{count} other card proposed the same</source><translation>다른 카드 {count}개도 같은 결론입니다</translation></message>
<message><source>{count} other cards proposed the same</source><translation>다른 카드 {count}개도 같은 결론입니다</translation></message>
<message><source>{count} page</source><translation>{count}페이지</translation></message>
<message><source>{count} pages</source><translation>{count}페이지</translation></message>
<message><source>{count} ready for review</source><translation>{count}개 검토 대기</translation></message>
<message><source>{count} run</source><translation>{count}회 실행</translation></message>
<message><source>{count} runs</source><translation>{count}회 실행</translation></message>
<message><source>{count} template</source><translation>템플릿 {count}개</translation></message>
<message><source>{count} templates</source><translation>템플릿 {count}개</translation></message>
<message><source>{count} thing was left out.</source><translation>{count}개 항목을 제외했습니다.</translation></message>
<message><source>{count} things were left out.</source><translation>{count}개 항목을 제외했습니다.</translation></message>
<message><source>{count} tool</source><translation>도구 {count}개</translation></message>
<message><source>{count} tools</source><translation>도구 {count}개</translation></message>
<message><source>{count} warning</source><translation>경고 {count}개</translation></message>
<message><source>{count} warnings</source><translation>경고 {count}개</translation></message>
<message><source>{day} {month} {clock}</source><translation>{month} {day}일 {clock}</translation></message>
<message><source>{day} {month} {year} {clock}</source><translation>{year}년 {month} {day}일 {clock}</translation></message>
<message><source>{done} of {count} runs</source><translation>{count}회 중 {done}회 실행</translation></message>
<message><source>{done} of {total}</source><translation>{done}/{total}</translation></message>
<message><source>{folder} has {count} new or changed skill for its cards: {names}.</source><translation>{folder}에 새로 생기거나 바뀐 스킬이 {count}개 있습니다: {names}.</translation></message>
<message><source>{folder} has {count} new or changed skills for its cards: {names}.</source><translation>{folder}에 새로 생기거나 바뀐 스킬이 {count}개 있습니다: {names}.</translation></message>
<message><source>{hours} h {minutes} min</source><translation>{hours}시간 {minutes}분</translation></message>
<message><source>{minutes} min</source><translation>{minutes}분</translation></message>
<message><source>{model} (suits this machine)</source><translation>{model} (이 컴퓨터에 적합)</translation></message>
<message><source>{model} is ready.</source><translation>{model} 모델이 준비되었습니다.</translation></message>
<message><source>{name} (picture not shown)</source><translation>{name} (그림 표시 안 됨)</translation></message>
<message><source>{name} (replaces yours)</source><translation>{name} (기존 스킬 대체)</translation></message>
<message><source>{name} is no longer there.</source><translation>{name}이(가) 더 이상 없습니다.</translation></message>
<message><source>{name} is not downloaded yet.</source><translation>{name}을(를) 아직 내려받지 않았습니다.</translation></message>
<message><source>{name} is on this machine.</source><translation>{name}이(가) 이 컴퓨터에 있습니다.</translation></message>
<message><source>{name} is removed, as before its first version.</source><translation>{name} 스킬을 제거해 첫 버전 이전 상태로 되돌렸습니다.</translation></message>
<message><source>{number} days</source><translation>{number}일</translation></message>
<message><source>{outcome} (commit {commit})</source><translation>{outcome} (커밋 {commit})</translation></message>
<message><source>{outcome}, {steps} step</source><translation>{outcome}, {steps}단계</translation></message>
<message><source>{outcome}, {steps} steps</source><translation>{outcome}, {steps}단계</translation></message>
<message><source>{part} of {whole}</source><translation>{part}/{whole}</translation></message>
<message><source>{passed} of {count} other card passes</source><translation>다른 카드 {count}개 중 {passed}개 통과</translation></message>
<message><source>{passed} of {count} other cards pass</source><translation>다른 카드 {count}개 중 {passed}개 통과</translation></message>
<message><source>{passing}, as before</source><translation>{passing}(전과 같음)</translation></message>
<message><source>{passing}, down from {before}</source><translation>{passing}({before}개에서 감소)</translation></message>
<message><source>{passing}, up from {before}</source><translation>{passing}({before}개에서 증가)</translation></message>
<message><source>{paths} and {count} more</source><translation>{paths} 외 {count}개</translation></message>
<message><source>{paths} and {count} more paths</source><translation>{paths} 외 경로 {count}개</translation></message>
<message><source>{path} is no longer there.</source><translation>{path} 파일이 더 이상 없습니다.</translation></message>
<message><source>{path} is sound.</source><translation>{path}은(는) 정상입니다.</translation></message>
<message><source>{priority} or higher</source><translation>{priority} 이상</translation></message>
<message><source>{seconds} s</source><translation>{seconds}초</translation></message>
<message><source>{share} of {amount} tokens</source><translation>{amount} 토큰 중 {share}</translation></message>
<message><source>{shown} of {count}</source><translation>{shown}/{count}</translation></message>
<message><source>{size} is free.</source><translation>여유 공간은 {size}입니다.</translation></message>
<message><source>{spent} of {budget}</source><translation>{spent} / {budget}</translation></message>
<message><source>{step}: {done} of {total}</source><translation>{step}: {done}/{total}</translation></message>
<message><source>{ticked} of {boxes} ticked</source><translation>{boxes}개 중 {ticked}개 체크됨</translation></message>
<message><source>{title} ({count} not recognised)</source><translation>{title}({count}개 인식 안 됨)</translation></message>
<message><source>{tokens}, {share} cached</source><translation>{tokens}, 캐시 {share}</translation></message>
<message><source>{toolset} needs {what}</source><translation>{toolset}에 필요한 것: {what}</translation></message>
<message><source>{unit}. The largest {shown} of {all}</source><translation>{unit}. 전체 {all}개 중 상위 {shown}개</translation></message>
<message><source>{used} of {cap} characters</source><translation>{used} / {cap}자</translation></message>
<message><source>{weekday} {clock}</source><translation>{weekday} {clock}</translation></message>
<message><source>{who} accepted it</source><translation>{who}: 수락함</translation></message>
<message><source>{who} archived it</source><translation>{who}: 보관함</translation></message>
<message><source>{who} moved it to {column}</source><translation>{who}: {column} 열로 옮김</translation></message>
<message><source>{who} sent it back</source><translation>{who}: 돌려보냄</translation></message>
<message><source>{who} stopped it, and moved it to {column}</source><translation>{who}: 중지하고 {column} 열로 옮김</translation></message>
<message><source>← Result</source><translation>← 결과</translation></message>
<message><source>↑↓ choose</source><translation>↑↓ 선택</translation></message>
<message><source>✓ Passed</source><translation>✓ 통과</translation></message>
<message><source>✗ Failed</source><translation>✗ 실패</translation></message>
</context>
</TS>
