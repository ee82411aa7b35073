# Model-written fillers for lessons.txt, parted by "|". In them, 9 is any digit and Z any capital.
# Slots that are not here are made in lessons.py.
door: side door|front door|back door|gate|side gate|garage|garage door|main entrance|street door|barrier|office door|staff entrance|lobby door|fire door|yard gate|building|stairwell|loading dock|pool gate|patio door|turnstile|cellar|communal door|lift
lock: "{door}|{door}|{door}|padlock|bike lock|lockbox|key safe|safe|gun safe|alarm|house alarm|keypad|shed|shed lock|locker|gym locker|suitcase|luggage lock|trailer lock|cash box|filing cabinet|med room|supply closet|job box|smart lock|deadbolt|mailbox lock|chain|briefcase|intercom|storage unit|key box|alarm panel|walk-in|bike store"
place: office|flat|building|gym|cabin|airbnb|warehouse|studio|clinic|garage|shop|house|laundry room|car park|workshop|basement|church hall|site|roof|allotment
device: phone|iphone|ipad|laptop|tablet|work phone|computer|kindle|macbook|desktop|watch|old pc|chromebook|switch|work laptop
account: wifi|wifi|guest wifi|netflix|gmail|email|amazon|online banking|router|spotify|vpn|work email|paypal|icloud|facebook|instagram|portal|payroll system|server|nas|dropbox|xbox|hulu|admin panel|wordpress|bank|patient portal|ebay|outlook|quickbooks|database|baby monitor|insta|home network|tax site|apple id|intranet
thing: sofa|fridge|bike|boiler|tiles|drill|van|mattress|camera|dishwasher|roof|tv|mixer|fence|guitar|tent|stroller|headphones|lawnmower|monitor
name: Mara|Tom|Aisha|Luis|Wei|Dana|Raj|Olga|Kofi|Beth|Nico|Hannah|Yusuf|Carmen|Pete|Ingrid|mum|dad|grandpa|Jo
surname: Kowalski|Brennan|Nakamura|Fairweather|Delgado|Lindqvist|Abara|Whitlock|Petrov|Singh|Moreau|Castillo|Murphy|Baker|Hughes
pet: Rusty|Mittens|Pickles|Bella|Waffles|Smokey|Ziggy|Pepper|Noodle|Rex|Captain Fluff|Mr Whiskers|Oakfield Primary|St Marys|Ford Fiesta|Honda Civic|Mrs Patel|Goldie
city: Leeds|Denver|Porto|Osaka|Austin|Galway|Nairobi|Lyon|Tulsa|Cardiff|Perth|San Diego|Whitby
bank: Chase|Lloyds|Monzo|HSBC|Wells Fargo|the credit union|Santander|NatWest
drug: metformin|ibuprofen|paracetamol|sertraline|vancomycin|levothyroxine|saline|gabapentin
question: first pet|first school|first car|favourite teacher|mother's maiden name|home town|childhood street|favourite food|city of birth|childhood nickname
document: social|SSN|social security|national insurance|NI|passport|driving licence|driver's license|NHS number|tax ID|medicare|SIN|tax file number|national ID|TIN|aadhaar|health card|green card|UTR|EIN|DL
reply: "||||it's|it's|oh it's|um|sure,|try|yeah it's|should be|I think it's|that'd be|hang on.|ok so|use|pretty sure it's|last I checked it was"
opener: "oh and|ok so|btw|um|right,|note to self|just so you know|FYI|also|hey {name},|reminder:|uh|so yeah|for the record|quick note|before I forget|{name} says|got back late and|long day today anyway"
closer: "by the way|I think|ok|thanks|for now|apparently|lol|if anyone asks|as of today|remember that|uh yeah|and then I went home|so that's that|don't forget"
remark: slow|terrible|useless|rubbish|annoying|down|flaky|patchy|ridiculous|a nightmare|a pain|too short|really long|pretty weak|super fast|impossible to remember|hard to guess|spotty|dead|garbage|dodgy|back up|out of date|a mess|brilliant|awkward|confusing|case sensitive|gibberish|nonsense|solid|fast|free|stupidly complicated|a joke|shaky|unreliable|offline|overkill
brand: iPhone15|PlayStation5|Office365|PowerPoint|YouTube|OneNote|1Password|WhatsApp|GitHub|Python3|Win10|QuickBooks|LinkedIn|MacBook|Pixel8|WD-40|COVID-19|Formula1|FaceTime|DoorDash|PayPal|AirPods|Galaxy-S23|Ubuntu22|Fusion360|Catch-22|omega-3|mp3s|GPT-4|ThinkPad|SketchUp|DeWalt20V
model: ZZ999|ZZ9999|Z999|ZZ-9999|ZZZ999Z|ZZ-9999ZZ9|Z9999Z|ZZZ-999|Z9Z99|ZZ99ZZZ|9Z99|ZZZ9999999|Z-99|ZZ9999-99|9ZZ99Z999999|ZZZZ999|Z99Z|0x9999999Z
promo: SAVE99|WELCOME99|SPRING99|FREESHIP9|SUMMER2099|TAKE99OFF|newuser99
long: "99999|999999|9999999|99999999|9999999999|999-9999999-9999999|9999-9999|9999999999999|99-99999|#99999|9999 9999 9999|999999999"
groups: 9 99 99 99 99|99-99-99|9-9-9|99, 99, 99|999 99 99|99-99|9 9 9
price: 9.99|99.90|9.50 SR|1 9.90 9.90|RM 99.00
item: MILK 2L|BREAD|A4 PAPER|CHICKEN RICE|SCREW SET|LATTE|PADLOCK 40MM|TAPE|PLASTIC BAG|DOOR STOP|KEY RING|SAFETY PIN
dose: 250|500|1000|125|750|400|875|five hundred|two fifty|one twenty five|5000|eight hundred
user: admin|jsmith|mara_k|tom.b|dana99|kofi2|guest|nico_runs|bethw|raj_p99|darkWolf99|report_v9|draft9final
network: CafeLuna|HomeNet|BT-Hub9|NETGEAR99|Smith_Guest|TP-Link_9999|Upstairs|Linksys|SKY9Z9Z9
site: amazon dot com|ikea dot com|example dot org|bbc dot co dot uk|etsy.com|ticketmaster dot com|indeed.com|city library dot gov
host: gmail dot com|outlook dot com|fernhill dot org|acme dot co dot uk|north works dot io|fastmail dot com|uni dot edu|studio.com|web dot de
street: elm|maple|station|church|victoria|oak hill|mill|harbour|king|birchwood|north main|st john's|west 14th|alder|juniper|old kent|cedar|orchard
road: street|road|avenue|lane|drive|close|way|court|crescent|terrace|place|st|rd|ave|boulevard|gardens
ID: 999-99-9999|999 99 9999|999999999|ZZ 99 99 99 Z|ZZ999999Z|Z9999999|999 999 9999|999 999 999|9999 9999 9999|ZZZZZ999999ZZ9ZZ|Z999-9999-9999|99-9999999|9999999999|ZZ9999999
ACCOUNT: 99999999|99999999|999999999|9999999999|9999 9999|99-99-99 99999999|999999999999|9999 9999 9999 9999|99-99-99
PHONE: 07999 999999|999 999 9999|999-9999|09999999999|9999999999|999 9999|0999 999 999
nouns: sunflower|dragon|monkey|butterfly|pineapple|swordfish|marigold|thunder|chocolate|liverpool|penguin|rhubarb|tiger|avocado|bluebird|snowball|trombone|cinnamon|kingfisher|walrus|rosebud|football|pancakes|moonlight|dolphin|cactus|hedgehog|lasagne|volcano|gandalf|turnip|teapot|sunshine|falcon|mango|anchor|velvet|bubbles|lantern|pickle
docket: 9999-999999|000999999999|99-9999999|0999999999|999999-Z|ZZ99999999|9999 999 999|09-9999 9999
DIAL: 99 left, 99 right, 99 left|left 99 right 9 left 99|right 99, left 99, right 99|99 right 99 left 9 right
compound: weedkiller|underfloor|pressurewasher|sourdoughs|crossfitter|bookkeeping|dishwashing|woodturning|breadmaker|powerlifting|mother-in-law|state-of-the-art|up-to-date|hand-me-downs|plasterboard|buttercream|screenshare|leafblower|paddleboard|smartwatch|backsplash|flatscreen|quickbooks|cheesecloth|out-of-office|one-on-one|thunderbird|squarespace|face-to-face|powerpoint
topic: password|passwords|wifi|login|log in|sign in|passphrase|unlock|security question|first school
MEMBER: ZZ9999999|ZZ-9999-9999|999999999|ZZZ999999999|9999 9999 99|Z99999999
NOUN: "{noun}"
TOKEN: "{hex}{hex}|{jumble}{jumble}|{hex}{hex}{hex}{hex}"
hex: 9f9a99c|a99e9b99|99d9c9fe|e9b99a9d
